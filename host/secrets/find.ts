import { mergeRanges, type SecretRange, type Span, spanOf } from './range.ts';
import { RuleSet } from './rule-set.ts';
import { allRules } from './rules/all.ts';
import { findPrivateKeys } from './rules/private-keys.ts';
import { hasLetterAndDigit } from './rules/values.ts';

const rules = new RuleSet(allRules);

const word = /[\w!#$%&*+/@^~-][\w!#$%&*+/@^~.-]{7,400}(?<!\.)=*/g;

/** In characters. Steps overlap, so that no secret is parted from its label. */
const step = { length: 32_000, overlap: 4000 };

/**
 * The secrets in a text, in order and without overlap. Scanning, masking, scrubbing and export all come
 * here, so what one of them calls a secret the others do too.
 */
export function findSecrets(text: string): SecretRange[] {
  const steps = findSecretsInSteps(text);
  for (;;) {
    const { done, value } = steps.next();
    if (done) return value;
  }
}

/** `findSecrets` for a caller that has other work to let through: it pauses between steps. */
export function* findSecretsInSteps(text: string): Generator<void, SecretRange[]> {
  const narrow = narrowed(text);
  const found = findPrivateKeys(narrow);
  for (const { start: offset, end } of stepsOf(narrow)) {
    for (const range of rules.find(narrow.slice(offset, end)))
      found.push({ start: offset + range.start, end: offset + range.end, rule: range.rule });
    yield;
  }
  return found.length === 0 ? found : mergeRanges([...found, ...repeatsOf(found, narrow)]);
}

/** Whole lines, unless one is longer than a step. That also bounds what a pattern can be made to match. */
function* stepsOf(text: string): Generator<Span> {
  for (let start = 0; ;) {
    if (text.length - start <= step.length) return yield { start, end: text.length };
    const end = lineStartAfter(text, start + step.length);
    yield { start, end };
    start = lineStartAfter(text, end - step.overlap);
  }
}

function lineStartAfter(text: string, position: number): number {
  return position + text.slice(position, position + step.overlap / 2).indexOf('\n') + 1;
}

/** Full-width signs and odd spaces become their ASCII twins, one for one, so positions hold. */
function narrowed(text: string): string {
  return text.replace(/[\u00A0\u3000\uFF01-\uFF5E]/g, (sign) =>
    // These end a clause, and no space follows them to show it.
    '，；（）！？'.includes(sign) ? sign : sign.normalize('NFKC'),
  );
}

/** A password that the text named once is the same password where it stands alone. */
function repeatsOf(found: readonly SecretRange[], text: string): SecretRange[] {
  const named = found.map(({ start, end, rule }) => [text.slice(start, end), rule] as const);
  const ruleOf = new Map(named.filter(([value]) => hasLetterAndDigit(value)));
  const repeats: SecretRange[] = [];
  for (const match of ruleOf.size > 0 ? text.matchAll(word) : []) {
    const rule = ruleOf.get(match[0]);
    if (rule) repeats.push({ ...spanOf(match), rule });
  }
  return repeats;
}
