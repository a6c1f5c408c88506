import { countWhile } from '../core/collections.ts';
import { findSecrets } from './find.ts';
import { mergeRanges, type SecretRange, type Span } from './range.ts';

/** The same for every secret, so that it tells neither length nor characters. */
const mask = '••••••••';

/** How far past a cut a rule may have to read to know a secret that starts before it. */
const lookahead = 2500;

/** The text with a mask for each secret. Lines keep their numbers, and masking twice changes nothing. */
export function maskSecrets(text: string): string {
  return maskSlice(text, findSecrets(text));
}

/**
 * A part of a text, given the `findSecrets` of the whole. A secret stays masked when the part holds only a
 * piece of it, such as one line of a private key.
 */
export function maskSlice(text: string, secrets: readonly Span[], start = 0, end = text.length): string {
  let masked = '';
  let position = start;
  for (let index = countWhile(secrets, (secret) => secret.end <= start); ; index++) {
    const secret = secrets[index];
    if (!secret || secret.start >= end) return masked + text.slice(position, end);
    const from = Math.max(secret.start, start);
    masked += text.slice(position, from);
    position = Math.min(secret.end, end);
    masked += text.slice(from, position).replace(/[^\r\n]+/g, mask);
  }
}

/** The first `length` characters of a text, masked, at a cost that does not grow with the text. */
export function maskStart(
  text: string,
  length: number,
  known?: { find(text: string): SecretRange[] },
): string {
  const start = text.slice(0, length + lookahead);
  return maskSlice(text, mergeRanges([...findSecrets(start), ...(known?.find(start) ?? [])]), 0, length);
}
