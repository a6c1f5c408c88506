import { t } from '@vscode/l10n';
import type { Hover, Position } from 'vscode-languageserver-protocol';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import type { KeySpec } from '../protocol/config-keys.ts';
import { asToml, expectation } from '../protocol/config-values.ts';
import { sayOrigin } from '../protocol/wording/settings.ts';
import { resolveKey } from '../settings/resolve.ts';
import type { KeyPath } from '../toml/parse.ts';
import { lineEnd, lineStart } from '../toml/splice.ts';
import { keyAt } from './cursor.ts';
import type { Subject } from './subject.ts';

export function hoverAt(subject: Subject, document: TextDocument, position: Position): Hover | null {
  const text = document.getText();
  const offset = document.offsetAt(position);
  // No key that we know is longer, and a line may be.
  const from = Math.max(lineStart(text, offset), offset - 100);
  const words = text
    .slice(from, Math.min(lineEnd(text, offset), offset + 100))
    .matchAll(/["']?([\w-]+)["']?(?=\s*=)/g);
  const word = [...words].find(
    ({ index, 0: written }) => from + index <= offset && offset <= from + index + written.length,
  );
  const found = word && keyAt(subject, text, from + word.index, word[1] ?? '');
  if (!found) return null;
  const start = from + word.index;
  return {
    contents: { kind: 'markdown', value: describeKey(subject, found.path, found.key) },
    range: { start: document.positionAt(start), end: document.positionAt(start + word[0].length) },
  };
}

/** Markdown with a key's meaning, range, default and effective value. */
export function describeKey(subject: Subject, path: KeyPath, key: KeySpec): string {
  const name = path.join('.');
  const paragraphs = [
    key.meaning(),
    expectation(name, key),
    ...(key.default === null ? [] : [t('Default: {value}', { value: asToml(key.default) })]),
    // A role's keys apply to that role alone, so the config's layers say nothing of them.
    ...(subject.kind === 'config' ? [effectiveValue(subject, path, key)] : []),
  ];
  return [`**${escaped(name)}**`, ...paragraphs.map(escaped)].join('\n\n');
}

function effectiveValue({ config, file: open }: Subject, path: KeyPath, key: KeySpec): string {
  const { value, origin, file } = resolveKey(config, path, key);
  if (value === null) return t('No config file sets it.');
  const source = file === open ? t('this file') : (file ?? sayOrigin(origin));
  return t('In effect: {value} ({source})', { value: asToml(value), source });
}

/** Values and paths come from files that a stranger may have written. */
function escaped(text: string): string {
  return text.replaceAll(/[!-/:-@[-`{-~]/g, '\\$&').replaceAll(/\s+/g, ' ');
}
