import type { Span } from './range.ts';
import { either } from './rules/rule.ts';

/** Values are indexed by this many characters. One that is shorter is everywhere by chance. */
const startLength = 4;
/** A start's key rolls along a text: four more characters push the earlier ones out of it. */
const keyCount = 2 ** 16;

/** Finds any of many secrets in one pass over a text, wherever it stands and whatever labels it. */
export class Literals {
  readonly #values: Set<string>;
  /** The lengths of the values that start so, the longest first. */
  readonly #lengths = new Map<string, number[]>();
  /** Whether some start has this key. A pattern of all the starts would take time for each of them. */
  readonly #keys = new Uint8Array(keyCount);

  constructor(secrets: Iterable<string>) {
    this.#values = new Set([...secrets].flatMap(formsOf).filter(({ length }) => length >= startLength));
    for (const value of [...this.#values].toSorted((a, b) => b.length - a.length)) {
      const start = value.slice(0, startLength);
      const lengths = this.#lengths.get(start) ?? [];
      if (lengths.at(-1) !== value.length) this.#lengths.set(start, [...lengths, value.length]);
      this.#keys[start.split('').reduce((key, unit) => nextKey(key, unit.charCodeAt(0)), 0)] = 1;
    }
  }

  /** In order and without overlap. */
  find(text: string): Span[] {
    const spans: Span[] = [];
    if (this.#values.size === 0) return spans;
    for (let index = 0, key = 0; index < text.length; index++) {
      key = nextKey(key, text.charCodeAt(index));
      if (this.#keys[key] === 0) continue;
      const start = index + 1 - startLength;
      const length = start >= 0 && this.#longestAt(text, start);
      const last = spans.at(-1);
      if (length && last && start < last.end) last.end = Math.max(last.end, start + length);
      else if (length) spans.push({ start, end: start + length });
    }
    return spans;
  }

  #longestAt(text: string, start: number): number | undefined {
    const lengths = this.#lengths.get(text.slice(start, start + startLength));
    return lengths?.find((length) => this.#standsAt(text, start, start + length));
  }

  /** A short value counts only as a whole word: `1234` is also a part of many a hash. */
  #standsAt(text: string, start: number, end: number): boolean {
    const value = text.slice(start, end);
    if (end > text.length || !this.#values.has(value)) return false;
    return isUnmistakable(value) || !/[A-Za-z\d]/.test(text.charAt(start - 1) + text.charAt(end));
  }
}

function nextKey(key: number, code: number): number {
  return ((key << 4) ^ code) & (keyCount - 1);
}

/** A global pattern for the longest of these texts. */
export function anyOf(texts: string[]): RegExp {
  return new RegExp(either(texts.toSorted((a, b) => b.length - a.length)), 'g');
}

/** A private key is indented one way in a bullet and another in a diff, so its lines count singly too. */
export function formsOf(secret: string): string[] {
  const lines = secret.split('\n').map((line) => line.trim());
  return [secret, ...lines.filter(isUnmistakable)];
}

/** No word, and no part of one, is the same by chance. */
export function isUnmistakable(value: string): boolean {
  return value.length >= 20 || (value.length >= 8 && /\p{L}/u.test(value) && /\d/.test(value));
}
