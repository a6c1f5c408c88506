export const summaryFile = 'memory_summary.md';

/** The bytes of the summary that Codex gives a thread: 2,500 tokens, which it counts as four bytes each. */
export const summaryLimit = 10_000;
const bytesPerToken = 4;

/** A thread gets the bytes from `start` to `headEnd`, the marker, and those from `tailStart` to `end`. */
export interface SummaryCut {
  start: number;
  headEnd: number;
  /** Empty if nothing is cut. */
  marker: string;
  tailStart: number;
  end: number;
}

/** Codex trims the summary, then keeps half the limit from each end, in whole characters. `bytes` is valid UTF-8. */
export function cutOf(bytes: Buffer): SummaryCut {
  const { start, end } = trimmed(bytes.toString());
  const excess = end - start - summaryLimit;
  if (excess <= 0) return { start, headEnd: end, marker: '', tailStart: end, end };
  let headEnd = start + summaryLimit / 2;
  let tailStart = end - summaryLimit / 2;
  while (isContinuation(bytes[headEnd])) headEnd--;
  while (isContinuation(bytes[tailStart])) tailStart++;
  return {
    start,
    headEnd,
    marker: `…${Math.ceil(excess / bytesPerToken)} tokens truncated…`,
    tailStart,
    end,
  };
}

/** As Rust trims, which unlike JavaScript keeps a BOM. */
function trimmed(text: string): { start: number; end: number } {
  const first = text.search(/\P{White_Space}/u);
  if (first < 0) return { start: 0, end: 0 };
  let last = text.length;
  while (/\p{White_Space}/u.test(text.charAt(last - 1))) last--;
  return { start: Buffer.byteLength(text.slice(0, first)), end: Buffer.byteLength(text.slice(0, last)) };
}

function isContinuation(byte = 0): boolean {
  return (byte & 0xc0) === 0x80;
}
