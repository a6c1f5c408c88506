/** A stretch of a text in UTF-16 code units, as `slice` takes them. */
export interface Span {
  start: number;
  end: number;
}

export interface SecretRange extends Span {
  /** What recognised it, such as `github` or `password`. */
  rule: string;
}

export function spanOf(match: RegExpExecArray): Span {
  return { start: match.index, end: match.index + match[0].length };
}

/** Sorts ranges and joins those that overlap. A joined range keeps the rule that came first in `ranges`. */
export function mergeRanges(ranges: readonly SecretRange[]): SecretRange[] {
  if (ranges.length < 2) return [...ranges];
  const merged: (SecretRange & { rank: number })[] = [];
  const ranked = ranges.map((range, rank) => ({ ...range, rank }));
  for (const range of ranked.toSorted((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && range.start < last.end) {
      last.end = Math.max(last.end, range.end);
      if (range.rank < last.rank) Object.assign(last, { rule: range.rule, rank: range.rank });
    } else {
      merged.push(range);
    }
  }
  return merged.map(({ start, end, rule }) => ({ start, end, rule }));
}
