import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type ESTree, parseSync, Visitor } from 'rolldown/utils';
import { projectRoot } from '../lib/paths.ts';
import { localizedManifest } from '../manifest.ts';

export interface English {
  /** Each string, with the first place that uses it. */
  strings: Map<string, string>;
  /** Calls of `t` that no translation can reach. */
  faults: string[];
}

/** The one file whose `t` looks up something other than a sentence. */
const exempt = join('host', 'protocol', 'wording', 'language.ts');

/** All that the product says. */
export function extractEnglish(): English {
  const files = ['src', 'client', 'host']
    .flatMap((folder) =>
      readdirSync(join(projectRoot, folder), { recursive: true, encoding: 'utf8' }).map((file) => join(folder, file)),
    )
    .filter((file) => file.endsWith('.ts') && file !== exempt)
    .toSorted();
  const english = extract(files.map((file) => [file, readFileSync(join(projectRoot, file), 'utf8')]));
  for (const text of Object.values(localizedManifest().texts))
    if (!english.strings.has(text)) english.strings.set(text, 'package.json');
  return english;
}

export function extract(sources: readonly [file: string, source: string][]): English {
  const english: English = { strings: new Map(), faults: [] };
  for (const [file, source] of sources) {
    for (const { call, deferred } of callsOfT(file, source)) {
      const place = `${file}:${source.slice(0, call.start).split('\n').length}`;
      const [text] = call.arguments;
      if (text?.type !== 'Literal' || typeof text.value !== 'string')
        english.faults.push(`${place}: t() needs a string literal.`);
      else if (!deferred) english.faults.push(`${place}: t() runs before the language is known.`);
      else if (!english.strings.has(text.value)) english.strings.set(text.value, place);
    }
  }
  return english;
}

interface Call {
  call: ESTree.CallExpression;
  /** In a function or a class's field, as opposed to run while the module loads. */
  deferred: boolean;
}

function callsOfT(file: string, source: string): Call[] {
  const calls: Call[] = [];
  let depth = 0;
  const scopes = ['FunctionDeclaration', 'FunctionExpression', 'ArrowFunctionExpression', 'PropertyDefinition'];
  new Visitor({
    ...Object.fromEntries(scopes.map((scope) => [scope, () => depth++])),
    ...Object.fromEntries(scopes.map((scope) => [`${scope}:exit`, () => depth--])),
    CallExpression(call) {
      if (call.callee.type === 'Identifier' && call.callee.name === 't') calls.push({ call, deferred: depth > 0 });
    },
  }).visit(parseSync(file, source).program);
  return calls;
}
