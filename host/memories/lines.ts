import { countWhile } from '../core/collections.ts';

/** Lines end where an editor ends them. */
export const lineBreak = /\r\n?|\n/g;

/** Finds lines by offset. Indexes count from 0. */
export class Lines {
  readonly #starts = [0];
  readonly #length: number;

  constructor(text: string) {
    for (const match of text.matchAll(lineBreak)) this.#starts.push(match.index + match[0].length);
    this.#length = text.length;
  }

  indexAt(offset: number): number {
    return Math.max(0, countWhile(this.#starts, (start) => start <= offset) - 1);
  }

  /** Past the last line, this is the end of the text. */
  startOf(index: number): number {
    return this.#starts[index] ?? this.#length;
  }
}
