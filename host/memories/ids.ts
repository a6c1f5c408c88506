import { createHash } from 'node:crypto';
import { type Item, pathOf } from './outline.ts';

/** Numbers the members of each set of equal keys, from 1. */
export function occurrences(keys: string[]): { index: number; of: number }[] {
  const counts = new Map<string, number>();
  const numbered = keys.map((key) => {
    const index = (counts.get(key) ?? 0) + 1;
    counts.set(key, index);
    return { key, index };
  });
  return numbered.map(({ key, index }) => ({ index, of: counts.get(key) ?? index }));
}

/**
 * An id is a hash of an item's file, headings and text, never of its line. Twins under one heading
 * also hash their parent and "2 of 3": when one of them goes, the ids of all go stale, where a plain
 * count would hand the removed twin's id to the next.
 */
export function idsOf(place: string, items: Item[]): string[] {
  const keys = items.map(({ section, label, text }) =>
    JSON.stringify([place, pathOf(section).map(({ title }) => title), label, text]),
  );
  return occurrences(keys).map(({ index, of }, at) => {
    const twin = of > 1 ? JSON.stringify([items[at]?.parent?.text, index, of]) : '';
    return createHash('sha256').update(`${keys[at]}${twin}`).digest('hex').slice(0, 12);
  });
}
