import { lineBreak } from './lines.ts';

/** The form in which texts are compared: no case, and one width for letters, digits and kana. */
export function fold(text: string): string {
  // The last steps are where case folding goes beyond lower case.
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replaceAll('ß', 'ss')
    .replaceAll('ς', 'σ')
    .replaceAll('i\u0307', 'i');
}

/** Folded UTF-8 with one character a byte: half the memory of a string that holds any CJK, and faster to scan. */
function searchable(text: string): string {
  return Buffer.from(fold(text)).toString('latin1');
}

export interface Match<Source> {
  source: Source;
  line: number;
}

/** Texts folded and joined, so that a search is one scan. At the size of a store, that beats an index. */
export class Corpus<Source extends { text: string }> {
  readonly #text: string;
  readonly #ends: number[] = [];

  constructor(private readonly sources: readonly Source[]) {
    const texts = sources.map(({ text }) => `${searchable(text).replace(lineBreak, '\n')}\n`);
    for (const { length } of texts) this.#ends.push((this.#ends.at(-1) ?? 0) + length);
    this.#text = texts.join('');
  }

  /** Counts the lines that hold every term, and gives the first `limit` of them. */
  find(terms: string[], limit: number): { total: number; matches: Match<Source>[] } {
    const needles = terms.map((term) => searchable(term).replace(lineBreak, ' '));
    const [longest, ...others] = needles.toSorted((a, b) => b.length - a.length);
    const text = this.#text;
    const offsets: number[] = [];
    let total = 0;
    for (let at = longest ? text.indexOf(longest) : -1; longest && at >= 0;) {
      const end = text.indexOf('\n', at);
      if (others.length === 0 || holdsAll(text.slice(text.lastIndexOf('\n', at) + 1, end), others)) {
        if (total++ < limit) offsets.push(at);
      }
      at = text.indexOf(longest, end);
    }
    return { total, matches: this.#locate(offsets) };
  }

  /** The offsets ascend, so one pass over the sources and their lines places all. */
  #locate(offsets: number[]): Match<Source>[] {
    let [index, line, position] = [0, 1, 0];
    return offsets.flatMap((offset) => {
      while (offset >= (this.#ends[index] ?? Infinity)) {
        position = this.#ends[index++] ?? 0;
        line = 1;
      }
      for (let end; (end = this.#text.indexOf('\n', position)) < offset; line++) position = end + 1;
      const source = this.sources[index];
      return source ? [{ source, line }] : [];
    });
  }
}

function holdsAll(line: string, needles: string[]): boolean {
  return needles.every((needle) => line.includes(needle));
}
