import { hash } from 'node:crypto';
import { type Item, pathOf, type Section } from './outline.ts';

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
export function idsOf(file: string, items: Item[]): string[] {
  const places = new Map<Section, string>();
  const keys = items.map(({ section, label = '', text }) => {
    const place =
      places.get(section) ?? hashOf(JSON.stringify([file, pathOf(section).map(({ title }) => title)]));
    places.set(section, place);
    return `${place}\0${label}\0${text}`;
  });
  return occurrences(keys).map(({ index, of }, at) => {
    const twin = of > 1 ? `\0${items[at]?.parent?.text.slice(0, 1000) ?? ''}\0${index}/${of}` : '';
    return hashOf(`${keys[at]}${twin}`);
  });
}

function hashOf(text: string): string {
  return hash('sha256', text).slice(0, 12);
}
