import { isDeepStrictEqual } from 'node:util';
import type { Scalar } from '../protocol/config-keys.ts';
import { Failure } from '../protocol/failure.ts';
import { entryAt, outlineOf } from './outline.ts';
import { isTable, type KeyPath, type ParsedToml, parseToml, pathId, type Table, valueAt } from './parse.ts';
import type { TomlFile } from './read.ts';
import { applySplices, removeKey, setKey } from './splice.ts';

export interface KeyEdit {
  path: KeyPath;
  /** Null removes the key. */
  value: Scalar | null;
}

/**
 * The file's text with these keys changed, and all else as it was: comments, order, line ends, a BOM.
 * A second parser checks the result. It throws the file's problem, if it has one, or `config-uneditable`.
 */
export function editToml(
  { file, text, table, floats, problem }: TomlFile,
  edits: readonly KeyEdit[],
): string {
  if (problem) throw new Failure(problem);
  let current = { text, table, floats };
  for (const edit of edits) {
    if (holds(current, edit)) continue;
    const edited = attempt(current.text, edit);
    const parsed = parseToml(edited);
    const restIsSame = isDeepStrictEqual(without(parsed.table, edit.path), without(current.table, edit.path));
    if (parsed.problem || !holds(parsed, edit) || !restIsSame) {
      throw new Failure({ code: 'config-uneditable', file, key: edit.path.join('.') });
    }
    current = { ...parsed, text: edited };
  }
  return current.text;
}

function holds({ table, floats }: ParsedToml, { path, value }: KeyEdit): boolean {
  return (
    (valueAt(table, path) ?? null) === value &&
    floats.has(pathId(path)) === (typeof value === 'number' && !Number.isInteger(value))
  );
}

/** Where the two parsers disagree, the text comes back unchanged and fails the check. */
function attempt(text: string, { path, value }: KeyEdit): string {
  try {
    const outline = outlineOf(text);
    if (value !== null) return applySplices(text, [setKey(text, outline, path, value)]);
    const entry = entryAt(outline, path);
    return entry ? applySplices(text, removeKey(text, outline, entry)) : text;
  } catch (error) {
    if (error instanceof SyntaxError) return text;
    throw error;
  }
}

/** The table without a key, and without the tables that only that key fills. */
function without(table: Table, [name, ...rest]: KeyPath): Table {
  const entries = Object.entries(table).flatMap(([key, value]): [string, unknown][] => {
    if (key !== name) return [[key, value]];
    if (rest.length === 0) return [];
    const remaining = isTable(value) ? without(value, rest) : value;
    return isDeepStrictEqual(remaining, {}) ? [] : [[key, remaining]];
  });
  return Object.fromEntries(entries);
}
