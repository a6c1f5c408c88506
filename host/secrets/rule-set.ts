import { addTo } from '../core/collections.ts';
import type { SecretRange } from './range.ts';
import { matchAt, type Rule } from './rules/rule.ts';

/** Cues are looked up by a key: the low five bits, which both cases of a letter share, of their first three characters. */
const keyCount = 2 ** 15;
const caseBit = 0x20;

interface Cue {
  text: string;
  rule: Rule;
}

/** Applies many rules in one pass over a text, where a search for each pattern would take one each. */
export class RuleSet {
  readonly #rules: readonly Rule[];
  readonly #withoutCues: readonly Rule[];
  /** For each key, its place in `#cues`. Most keys have the first, which is empty. */
  readonly #places = new Uint16Array(keyCount);
  readonly #cues: (readonly Cue[])[] = [[]];

  constructor(rules: readonly Rule[]) {
    this.#rules = rules;
    this.#withoutCues = rules.filter((rule) => !rule.cues);
    const cues = rules.flatMap((rule) => rule.cues?.map((text) => ({ text, rule })) ?? []);
    // A cue of two characters stands for 32 keys, so it goes in before the longer ones that start the same.
    for (const cue of cues.toSorted((a, b) => a.text.length - b.text.length)) {
      const key = [0, 1, 2].reduce((last, index) => nextKey(last, cue.text.charCodeAt(index)), 0);
      const place = this.#cues.push([...this.#cuesOf(key), cue]) - 1;
      this.#places.fill(place, key, key + (cue.text.length === 2 ? 32 : 1));
    }
  }

  /** In the order of the rules. */
  find(text: string): SecretRange[] {
    const cued = this.#cuesIn(text);
    const found: SecretRange[] = [];
    const rules = cued.size > 0 ? this.#rules : this.#withoutCues;
    for (const rule of rules) {
      if (rule.cues) tryAt(cued.get(rule), rule, text, found);
      else if (rule.hint?.test(text) !== false) search(rule, text, found);
    }
    return found;
  }

  /** Where each rule's cues stand. */
  #cuesIn(text: string): Map<Rule, number[]> {
    const positions = new Map<Rule, number[]>();
    const bytes = Buffer.from(text, 'latin1');
    for (const start of candidatesIn(bytes, this.#places)) {
      const key = nextKey(nextKey(nextKey(0, bytes[start]), bytes[start + 1]), bytes[start + 2]);
      for (const cue of this.#cuesOf(key))
        if (standsAt(text, start, cue.text)) addTo(positions, cue.rule, start);
    }
    return positions;
  }

  #cuesOf(key: number): readonly Cue[] {
    return this.#cues[this.#places[key] ?? 0] ?? [];
  }
}

function nextKey(key: number, code = 0): number {
  return ((key << 5) | (code & 31)) & (keyCount - 1);
}

/** The one loop over every character. It stands alone and reads bytes, so that V8 soon compiles it, and well. */
function candidatesIn(bytes: Uint8Array, places: Uint16Array): number[] {
  const starts: number[] = [];
  let key = 0;
  for (let index = 0; index < bytes.length; index++) {
    key = nextKey(key, bytes[index]);
    if (places[key] !== 0 && index >= 2) starts.push(index - 2);
  }
  return starts;
}

function standsAt(text: string, start: number, cue: string): boolean {
  if (start + cue.length > text.length) return false;
  for (let index = 0; index < cue.length; index++)
    if ((text.charCodeAt(start + index) ^ cue.charCodeAt(index)) & ~caseBit) return false;
  return true;
}

function search(rule: Rule, text: string, found: SecretRange[]): void {
  for (let match = matchAt(rule.pattern, text, 0); match;)
    match = matchAt(rule.pattern, text, take(rule, match, found));
}

/** Never within what the rule has read, which keeps the time linear. */
function tryAt(
  positions: readonly number[] | undefined,
  rule: Rule,
  text: string,
  found: SecretRange[],
): void {
  if (!positions) return;
  let next = 0;
  for (const position of positions) {
    const match = position >= next && matchAt(rule.pattern, text, position);
    if (match) next = take(rule, match, found);
  }
}

/** Adds a match's secrets, and gives the position to go on from. */
function take(rule: Rule, match: RegExpExecArray, found: SecretRange[]): number {
  const secrets = rule.secretsOf(match);
  found.push(...secrets);
  return Math.max(match.index + (match[0].length || 1), secrets.at(-1)?.end ?? 0);
}
