import { closest, distance } from 'fastest-levenshtein';

/** The name that `word` is probably a slip for: one edit away for every three letters, three at most. */
export function likelyMeant(word: string, names: readonly string[]): string | undefined {
  if (word.length > 100 || names.length === 0) return undefined;
  const plain = word.replaceAll(/(?<=[a-z])(?=[A-Z])|-/g, '_').toLowerCase();
  const name = closest(plain, names);
  // A name with one more word is a key of its own.
  if (plain.startsWith(`${name}_`)) return undefined;
  return distance(plain, name) <= Math.min(Math.ceil(name.length / 3), 3) ? name : undefined;
}
