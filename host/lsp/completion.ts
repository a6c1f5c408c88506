import type { CompletionItem, CompletionItemKind, Position, Range } from 'vscode-languageserver-protocol';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import { configTables, type KeySpec, type Scalar } from '../protocol/config-keys.ts';
import { asToml } from '../protocol/config-values.ts';
import { parseToml, valueAt } from '../toml/parse.ts';
import { lineEnd, lineStart } from '../toml/splice.ts';
import { keyAt, tableAt } from './cursor.ts';
import { describeKey } from './hover.ts';
import type { Subject } from './subject.ts';

const kinds = { table: 9, key: 10, value: 12 } satisfies Record<string, CompletionItemKind>;

/** The cursor, with the text of its line on either side. */
interface Caret {
  subject: Subject;
  text: string;
  offset: number;
  before: string;
  after: string;
  /** From `back` characters before the cursor to `ahead` after it. */
  range: (back: number, ahead: number) => Range;
}

export function completionsAt(
  subject: Subject,
  document: TextDocument,
  position: Position,
): CompletionItem[] {
  const text = document.getText();
  const offset = document.offsetAt(position);
  const caret: Caret = {
    subject,
    text,
    offset,
    before: text.slice(Math.max(lineStart(text, offset), offset - 200), offset),
    after: text.slice(offset, lineEnd(text, offset)),
    range: (back, ahead) => ({
      start: document.positionAt(offset - back),
      end: document.positionAt(offset + ahead),
    }),
  };
  return headers(caret) ?? values(caret) ?? keys(caret);
}

function headers({ subject, text, offset, before, after, range }: Caret): CompletionItem[] | undefined {
  const typed = /^\s*\[(\w*)$/.exec(before)?.[1];
  if (typed === undefined) return undefined;
  // Offering a table that is there already would break the file.
  const { table, problem } = parseToml(
    text.slice(0, offset - before.length) + text.slice(offset + after.length),
  );
  if (problem && subject.draft.problem === undefined) return [];
  const rest = /^\w*\]?/.exec(after)?.[0] ?? '';
  return Object.keys(configTables)
    .filter((name) => valueAt(table, [name]) === undefined)
    .map((name) => ({
      label: name,
      kind: kinds.table,
      textEdit: { range: range(typed.length, rest.length), newText: `${name}]` },
    }));
}

function values({ subject, text, offset, before, after, range }: Caret): CompletionItem[] | undefined {
  const [pair, name = '', typed = ''] = /["']?([\w-]+)["']?\s*=\s*("?[\w.-]*)$/.exec(before) ?? [];
  if (pair === undefined) return undefined;
  const found = keyAt(subject, text, offset - pair.length, name);
  const rest = /^"?[\w.-]*"?/.exec(after)?.[0] ?? '';
  return (found ? candidates(found.key) : []).map(asToml).map((label, index) => ({
    label,
    kind: kinds.value,
    sortText: String(index),
    textEdit: { range: range(typed.length, rest.length), newText: label },
  }));
}

function keys({ subject, text, offset, before, after, range }: Caret): CompletionItem[] {
  const typed = /[\w-]*$/.exec(before)?.[0] ?? '';
  const rest = /^[\w-]*/.exec(after)?.[0] ?? '';
  const table = tableAt(subject, text, offset - typed.length);
  if (!table) return [];
  const { table: written } = subject.draft.problem
    ? parseToml(text.slice(0, offset - typed.length) + text.slice(offset + rest.length))
    : subject.draft;
  const hasValue = /^\s*=/.test(after.slice(rest.length));
  return Object.entries(table.keys)
    .filter(([name]) => name === typed + rest || valueAt(written, [...table.path, name]) === undefined)
    .map(([name, key]) => ({
      label: name,
      kind: kinds.key,
      documentation: { kind: 'markdown', value: describeKey(subject, [...table.path, name], key) },
      textEdit: { range: range(typed.length, rest.length), newText: hasValue ? name : `${name} = ` },
      command: hasValue ? undefined : { title: '', command: 'editor.action.triggerSuggest' },
    }));
}

function candidates(key: KeySpec): readonly Scalar[] {
  if (key.type === 'boolean') return [true, false];
  if (key.type === 'choice') return key.choices;
  if (key.type === 'string' && key.suggestions) return key.suggestions;
  return key.default === null ? [] : [key.default];
}
