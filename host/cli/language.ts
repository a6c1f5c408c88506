import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { l10nJsonFormat } from '@vscode/l10n';
import { type Language, useLanguage } from '../protocol/wording/language.ts';

const localeNames: readonly [Language, RegExp][] = [
  ['ja', /^ja(_JP)?$/],
  ['ko', /^ko(_KR)?$/],
  ['zh-cn', /^zh(_CN|_SG|_Hans(_\w+)?)?$/],
];

/** By POSIX's order of variables. Output is UTF-8, so a terminal in another encoding gets English. */
export function languageOf(env: NodeJS.ProcessEnv): Language | undefined {
  const locale = env['LC_ALL'] || env['LC_MESSAGES'] || env['LANG'] || 'C';
  const [name = '', encoding = 'utf8'] = locale.replace(/@.*/, '').split('.');
  if (!/^utf-?8$/i.test(encoding)) return undefined;
  return localeNames.find(([, names]) => names.test(name))?.[0];
}

/** English reads no file. */
export function followLocale(env: NodeJS.ProcessEnv): void {
  const language = languageOf(env);
  if (!language) return;
  // This runs as a chunk in dist/host/.
  const path = join(__filename, '..', '..', '..', 'l10n', `bundle.l10n.${language}.json`);
  useLanguage(language, JSON.parse(readFileSync(path, 'utf8')) as l10nJsonFormat);
}
