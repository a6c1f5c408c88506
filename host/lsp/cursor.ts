import type { KeySpec, KeyTable } from '../protocol/config-keys.ts';
import { type KeyPath, parseToml, valueAt } from '../toml/parse.ts';
import { type Place, tablesOf } from './subject.ts';

const probe = 'key-at-the-cursor';

/**
 * The known table that a key starting at `offset` would belong to; none inside a comment, a string or an array.
 * A text being typed is seldom valid, so what precedes the key is parsed with a stand-in for it.
 */
export function tableAt(
  place: Place,
  text: string,
  offset: number,
): { path: KeyPath; keys: KeyTable } | undefined {
  const before = `${text.slice(0, offset)}${probe} = 0`;
  for (const closing of ['', ' }']) {
    const { table } = parseToml(before + closing);
    const found = tablesOf(place).find(({ path }) => valueAt(table, [...path, probe]) !== undefined);
    if (found) return found;
  }
  return undefined;
}

/** The known key that is written as `name` from `offset` on, under its present name. */
export function keyAt(
  place: Place,
  text: string,
  offset: number,
  name: string,
): { path: KeyPath; key: KeySpec } | undefined {
  const table = tableAt(place, text, offset);
  const entry = Object.entries(table?.keys ?? {}).find(
    ([known, key]) => known === name || key.oldName === name,
  );
  return table && entry && { path: [...table.path, entry[0]], key: entry[1] };
}
