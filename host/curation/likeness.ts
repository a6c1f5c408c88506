import { addTo } from '../core/collections.ts';
import { wordsOf } from './words.ts';

/** How much two texts have in common, from 0 to 1, with rare words counting most. */
export interface Likeness {
  /** Of both texts. */
  score: number;
  /** Of the first alone: 1 when the second says all that it says, and maybe more. */
  covered: number;
}

interface Wording {
  words: Set<string>;
  weight: number;
}

/** How many texts one search for the closest may compare. */
const mostCompared = 100;

/** The distinct `plain` texts of the stores, by word. */
export class Corpus {
  readonly #wordings = new Map<string, Wording>();
  readonly #textsWith = new Map<string, string[]>();

  constructor(texts: Iterable<string>) {
    for (const text of new Set(texts)) {
      const words = new Set(wordsOf(text));
      this.#wordings.set(text, { words, weight: 0 });
      for (const word of words) addTo(this.#textsWith, word, text);
    }
    for (const wording of this.#wordings.values()) wording.weight = this.#weigh(wording.words);
  }

  /** Every text that shares a word with this one, itself included. */
  around(text: string): Map<string, Likeness> {
    const shared = new Map<string, number>();
    for (const word of this.#wordings.get(text)?.words ?? []) {
      const weight = this.#weigh([word]);
      for (const other of this.#textsWith.get(word) ?? [])
        shared.set(other, (shared.get(other) ?? 0) + weight);
    }
    const likenesses = new Map(
      [...shared].map(([other, weight]) => [other, this.#likeness(text, other, weight)]),
    );
    return likenesses.set(text, { score: 1, covered: 1 });
  }

  compare(text: string, other: string): Likeness {
    if (text === other) return { score: 1, covered: 1 };
    const theirs = this.#wordings.get(other)?.words;
    const shared = [...(this.#wordings.get(text)?.words ?? [])].filter((word) => theirs?.has(word));
    return this.#likeness(text, other, this.#weigh(shared));
  }

  /** The best score that any of `others` has. */
  closest(text: string, others: ReadonlySet<string>): number {
    if (others.has(text)) return 1;
    let best = 0;
    for (const other of others) best = Math.max(best, this.compare(text, other).score);
    return best;
  }

  /**
   * `closest` for many questions to many texts. It compares only those that share a text's rarest words,
   * where nearly all of a score comes from, so that a question costs the same in a store of any size.
   */
  closestAmong(others: ReadonlySet<string>): (text: string) => number {
    const holders = new Map<string, string[]>();
    const holdersOf = (word: string): string[] => {
      const texts =
        holders.get(word) ?? this.#textsWith.get(word)?.filter((other) => others.has(other)) ?? [];
      holders.set(word, texts);
      return texts;
    };
    return (text) => {
      if (others.has(text)) return 1;
      const lists = [...(this.#wordings.get(text)?.words ?? [])].map(holdersOf);
      const near = lists
        .toSorted((a, b) => a.length - b.length)
        .flatMap((texts) => texts.slice(0, mostCompared));
      return this.closest(text, new Set(near.slice(0, mostCompared)));
    };
  }

  countHolding(part: string): number {
    return [...this.#wordings.keys()].filter((text) => text.includes(part)).length;
  }

  #likeness(text: string, other: string, shared: number): Likeness {
    const [own = 0, theirs = 0] = [text, other].map((key) => this.#wordings.get(key)?.weight);
    return shared === 0
      ? { score: 0, covered: 0 }
      : { score: shared / Math.sqrt(own * theirs), covered: shared / own };
  }

  /** The constant keeps a small store from counting a word as common because two lines have it. */
  #weigh(words: Iterable<string>): number {
    let weight = 0;
    for (const word of words)
      weight += Math.log((this.#wordings.size + 50) / (this.#textsWith.get(word)?.length ?? 1));
    return weight;
  }
}

/** Each has a number that the other lacks, as two ports or two versions do. */
export function numbersDiffer(a: string, b: string): boolean {
  const [first = [], second = []] = [a, b].map((text) => wordsOf(text).filter((word) => /\d/.test(word)));
  return first.some((word) => !second.includes(word)) && second.some((word) => !first.includes(word));
}

/** One sentence with a word or two exchanged: more often a parallel fact than a rewording. */
export function isParallel(a: string, b: string): boolean {
  const [first = [], second = []] = [a, b].map((text) => text.split(' '));
  const exchanged = first.filter((word, at) => word !== second[at]).length;
  return first.length === second.length && exchanged > 0 && exchanged <= 2;
}

const negation = /\b(?:never|not?|don['’]t|avoid)\b|不要|不|别/g;

/** The same words, which only one of the two denies. */
export function isOpposite(a: string, b: string): boolean {
  const [first, second] = [a, b].map((text) => text.replaceAll(negation, ''));
  if ((first === a) === (second === b)) return false;
  return wordsOf(first ?? '').join() === wordsOf(second ?? '').join();
}
