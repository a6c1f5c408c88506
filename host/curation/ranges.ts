import { countWhile } from '../core/collections.ts';

/** Bytes of a file, from `start` up to `end`. */
export interface Range {
  start: number;
  end: number;
}

/** The bytes outside the ranges, which may overlap. */
export function without(bytes: Buffer, ranges: Range[]): Buffer {
  const pieces: Buffer[] = [];
  let position = 0;
  for (const { start, end } of ranges.toSorted((a, b) => a.start - b.start)) {
    if (start > position) pieces.push(bytes.subarray(position, start));
    position = Math.max(position, end);
  }
  return Buffer.concat([...pieces, bytes.subarray(position)]);
}

/** Of ranges in the order of their starts, the index of the first that starts at `offset` or later. */
export function firstFrom(ranges: readonly Range[], offset: number): number {
  return countWhile(ranges, ({ start }) => start < offset);
}

/** Of ranges in order and without overlap, the one that holds `offset`. */
export function rangeAt<Found extends Range>(ranges: readonly Found[], offset: number): Found | undefined {
  const range = ranges[firstFrom(ranges, offset + 1) - 1];
  return range && offset < range.end ? range : undefined;
}

export function startingIn<Found extends Range>(ranges: readonly Found[], { start, end }: Range): Found[] {
  return ranges.slice(firstFrom(ranges, start), firstFrom(ranges, end));
}
