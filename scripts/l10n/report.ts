import { writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { languages } from '../../host/protocol/wording/language.ts';
import { bundlePath, readBundle } from './bundles.ts';
import { checkBundle } from './check.ts';
import { extractEnglish } from './extract.ts';

/** Lists what each language lacks, has wrong or no longer needs. `--prune` drops the last, and sorts by source. */
export function reportTranslations(args: string[]): void {
  const { values, positionals } = parseArgs({ args, allowPositionals: true, options: { prune: { type: 'boolean' } } });
  const chosen = languages.filter((language) => positionals.length === 0 || positionals.includes(language));
  if (chosen.length < positionals.length) throw new Error(`The languages are ${languages.join(', ')}.`);

  const { strings, faults } = extractEnglish();
  const lines = [...faults];
  for (const language of chosen) {
    if (values.prune) {
      const bundle = readBundle(language);
      const kept = Object.fromEntries([...strings.keys()].map((text) => [text, bundle[text]]));
      writeFileSync(bundlePath(language), `${JSON.stringify(kept, null, 2)}\n`);
    }
    const gaps = checkBundle(strings, readBundle(language));
    for (const gap of ['missing', 'broken', 'unused'] as const)
      for (const text of gaps[gap])
        lines.push([language, gap, strings.get(text) ?? '-', JSON.stringify(text)].join('\t'));
  }
  console.log(lines.join('\n') || `All ${strings.size} strings are translated.`);
  if (lines.length > 0) process.exitCode = 1;
}
