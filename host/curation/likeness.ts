import { tokensOf, wordOf, wordsOf } from './words.ts';

/** How much two texts have in common, from 0 to 1, with rare words counting most. */
export interface Likeness {
  /** Of both texts. */
  score: number;
  /** Of the first alone: 1 when the second says all that it says, and maybe more. */
  covered: number;
}

interface Word {
  /** The texts that have it. */
  holders: Wording[];
  weight: number;
}

interface Wording {
  text: string;
  words: Word[];
  weight: number;
}

/** How many texts one search for the closest may compare. */
const mostCompared = 100;
const same: Likeness = { score: 1, covered: 1 };
const unlike: Likeness = { score: 0, covered: 0 };

/** The distinct `plain` texts of the stores, by word. */
export class Corpus {
  readonly #wordings = new Map<string, Wording>();
  readonly #words = new Map<string, Word>();
  /** A store repeats few tokens many times, so each is stemmed once. */
  readonly #tokens = new Map<string, Word | null>();

  constructor(texts: Iterable<string>) {
    for (const text of texts) if (!this.#wordings.has(text)) this.#add(text);
    // The constant keeps a small store from counting a word as common because two lines have it.
    for (const word of this.#words.values())
      word.weight = Math.log((this.#wordings.size + 50) / word.holders.length);
    for (const wording of this.#wordings.values()) wording.weight = weightOf(wording.words);
  }

  /** Every text that shares a word with this one, itself included. */
  around(text: string): Map<string, Likeness> {
    const own = this.#wordingOf(text);
    const shared = new Map<Wording, number>();
    for (const { holders, weight } of own.words) {
      for (const other of holders) shared.set(other, (shared.get(other) ?? 0) + weight);
    }
    const likenesses = new Map<string, Likeness>();
    for (const [other, weight] of shared) likenesses.set(other.text, likenessOf(own, other, weight));
    return likenesses.set(text, same);
  }

  compare(text: string, other: string): Likeness {
    if (text === other) return same;
    const [own, theirs] = [this.#wordingOf(text), this.#wordingOf(other)];
    const theirWords = new Set(theirs.words);
    return likenessOf(own, theirs, weightOf(own.words.filter((word) => theirWords.has(word))));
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
    const known = new Map<Word, string[]>();
    const holdersOf = (word: Word): string[] => {
      const texts =
        known.get(word) ?? word.holders.map(({ text }) => text).filter((text) => others.has(text));
      known.set(word, texts);
      return texts;
    };
    return (text) => {
      if (others.has(text)) return 1;
      const near = this.#wordingOf(text)
        .words.map(holdersOf)
        .toSorted((a, b) => a.length - b.length)
        .flatMap((texts) => texts.slice(0, mostCompared));
      return this.closest(text, new Set(near.slice(0, mostCompared)));
    };
  }

  countHolding(part: string): number {
    return [...this.#wordings.keys()].filter((text) => text.includes(part)).length;
  }

  #add(text: string): void {
    const wording: Wording = { text, words: [], weight: 0 };
    this.#wordings.set(text, wording);
    for (const token of tokensOf(text)) {
      const word = this.#wordFor(token);
      if (!word || word.holders.at(-1) === wording) continue;
      word.holders.push(wording);
      wording.words.push(word);
    }
  }

  #wordFor(token: string): Word | null {
    const known = this.#tokens.get(token);
    if (known !== undefined) return known;
    const name = wordOf(token);
    const word = name === undefined ? null : (this.#words.get(name) ?? { holders: [], weight: 0 });
    if (name !== undefined && word) this.#words.set(name, word);
    this.#tokens.set(token, word);
    return word;
  }

  #wordingOf(text: string): Wording {
    return this.#wordings.get(text) ?? { text, words: [], weight: 0 };
  }
}

function likenessOf(own: Wording, other: Wording, shared: number): Likeness {
  if (shared === 0) return unlike;
  return { score: shared / Math.sqrt(own.weight * other.weight), covered: shared / own.weight };
}

function weightOf(words: Word[]): number {
  return words.reduce((sum, { weight }) => sum + weight, 0);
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
