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
    let [low, high] = [0, this.#starts.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >>> 1;
      if (this.startOf(middle) <= offset) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  /** Past the last line, this is the end of the text. */
  startOf(index: number): number {
    return this.#starts[index] ?? this.#length;
  }
}
