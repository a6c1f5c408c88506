import { mergeRanges, type SecretRange, spanOf } from './range.ts';
import { findLabelled } from './rules/labels.ts';
import { findInPlaces } from './rules/places.ts';
import { findPrivateKeys } from './rules/private-keys.ts';
import { findWithSecretlint } from './rules/secretlint.ts';
import { findTokens } from './rules/tokens.ts';
import { hasLetterAndDigit } from './rules/values.ts';

/** The most telling first: where several find one secret, the first names it. */
const finders = [findPrivateKeys, findTokens, findWithSecretlint, findInPlaces, findLabelled];

/**
 * The secrets in a text, in order and without overlap. Scanning, masking, scrubbing and export all ask
 * this one function, so what one of them calls a secret the others do too.
 */
export function findSecrets(text: string): SecretRange[] {
  const narrow = narrowed(text);
  const found = finders.flatMap((find) => [...find(narrow)]);
  return found.length === 0 ? found : mergeRanges([...found, ...repeatsOf(found, narrow)]);
}

/** Full-width signs and odd spaces become their ASCII twins, one for one, so positions hold. */
function narrowed(text: string): string {
  return text.replace(/[\u00A0\u3000\uFF01-\uFF5E]/g, (sign) =>
    // These end a clause, and no space follows them to show it.
    '，；（）！？'.includes(sign) ? sign : sign.normalize('NFKC'),
  );
}

/** A password that the text named once is the same password where it stands alone. */
function* repeatsOf(found: readonly SecretRange[], text: string): Generator<SecretRange> {
  const rules = new Map(found.map(({ start, end, rule }) => [text.slice(start, end), rule]));
  for (const match of text.matchAll(/[\w!#$%&*+/@^~-][\w!#$%&*+/@^~.-]{7,}(?<!\.)=*/g)) {
    const rule = rules.get(match[0]);
    if (rule && hasLetterAndDigit(match[0])) yield { ...spanOf(match), rule };
  }
}
