import type { Span } from './range.ts';
import { either } from './rules/rule.ts';

/** Values are indexed by this many characters. One that is shorter is everywhere by chance. */
const startLength = 4;

/** Finds any of many secrets in one pass over a text, wherever it stands and whatever labels it. */
export class Literals {
  readonly #values: Set<string>;
  /** The lengths of the values that start so, the longest first. */
  readonly #lengths = new Map<string, number[]>();
  readonly #starts: RegExp;

  constructor(secrets: Iterable<string>) {
    this.#values = new Set([...secrets].flatMap(formsOf).filter(({ length }) => length >= startLength));
    for (const value of [...this.#values].toSorted((a, b) => b.length - a.length)) {
      const start = value.slice(0, startLength);
      const lengths = this.#lengths.get(start) ?? [];
      if (lengths.at(-1) !== value.length) this.#lengths.set(start, [...lengths, value.length]);
    }
    this.#starts = anyOf([...this.#lengths.keys()]);
  }

  /** In order and without overlap. */
  find(text: string): Span[] {
    const spans: Span[] = [];
    if (this.#values.size === 0) return spans;
    this.#starts.lastIndex = 0;
    for (let match; (match = this.#starts.exec(text));) {
      const start = match.index;
      const length = this.#lengths.get(match[0])?.find((size) => this.#standsAt(text, start, start + size));
      const last = spans.at(-1);
      if (length && last && start < last.end) last.end = Math.max(last.end, start + length);
      else if (length) spans.push({ start, end: start + length });
      this.#starts.lastIndex = start + 1;
    }
    return spans;
  }

  /** A short value counts only as a whole word: `1234` is also a part of many a hash. */
  #standsAt(text: string, start: number, end: number): boolean {
    const value = text.slice(start, end);
    if (end > text.length || !this.#values.has(value)) return false;
    return isUnmistakable(value) || !/[A-Za-z\d]/.test(text.charAt(start - 1) + text.charAt(end));
  }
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
