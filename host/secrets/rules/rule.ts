import type { SecretRange, Span } from '../range.ts';

export interface Rule {
  /**
   * What a match starts with, in either case: two or more ASCII characters. The pattern is then sticky, and runs
   * only where a cue stands. Without cues it is global, and reads every text.
   */
  cues?: readonly string[];
  /** For a rule without cues: a text in which this is not found needs no search. */
  hint?: RegExp;
  pattern: RegExp;
  /** What a match shows to be secret. The text is its `input`. */
  secretsOf: (match: RegExpExecArray) => SecretRange[];
}

/** The match of a sticky pattern at a position, or that of a global one from there on. */
export function matchAt(pattern: RegExp, text: string, position: number): RegExpExecArray | null {
  pattern.lastIndex = position;
  return pattern.exec(text);
}

export interface Group extends Span {
  text: string;
}

/** The last group that took part in a match. The pattern needs the `d` flag. */
export function groupOf(match: RegExpExecArray): Group {
  const [start, end] = match.indices?.findLast(Boolean) ?? [0, 0];
  return { start, end, text: match.input.slice(start, end) };
}

/** A place that holds a credential. The pattern's one matching group is it. */
export interface Place extends Pick<Rule, 'cues' | 'pattern'> {
  rule: string;
  accepts: (value: string) => boolean;
}

export function placeRule({ rule, cues, pattern, accepts }: Place): Rule {
  return {
    cues,
    pattern,
    secretsOf(match) {
      const { text, ...span } = groupOf(match);
      return accepts(text) ? [{ ...span, rule }] : [];
    },
  };
}

/** A pattern's source for any of these texts. */
export function either(texts: readonly string[]): string {
  return `(?:${texts.map((text) => text.replaceAll(/[$()*+.?[\\\]^{|}]/g, String.raw`\$&`)).join('|')})`;
}
