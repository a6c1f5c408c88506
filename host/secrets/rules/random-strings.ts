import { type SecretRange, spanOf } from '../range.ts';
import { followsIdName, isGenerated, isPlaceholder } from './values.ts';

// The last resort, for issuers that no rule knows: a long random word that is a part of no path or address.

const word = /(?<![\w+/.:@%\\#~-])(?<![?&][\w-]{1,30}=)[\w+/-]{32,}={0,2}(?![\w+/=-]|\.\w)/g;

/** A short prefix and a short body, as APIs name their objects. */
const objectId = /^(?!live_)[a-z]{2,8}_[A-Za-z\d]{1,29}$/;
/** Ids of API objects and public keys, digests, and the first bytes of files in Base64. */
const notSecret =
  /^(?:(?:call|req|msg|resp|run|file|thread|asst|toolu|chatcmpl|org|proj|user|cs|pi|pk|sub|evt|price|phc|sha\d+)[-_]|Qm|AAAA|MII|MF[kw]|iVBOR|R0lGOD|\/9j\/)/;

export function* findRandomStrings(text: string): Generator<SecretRange> {
  if (text.search(word) < 0) return;
  for (const match of text.matchAll(word)) {
    const [value] = match;
    // The words of an issuer's prefix must not water down the random part.
    const parts = [value, value.replace(/^(?:[A-Za-z][a-z]{1,11}[-_]){1,4}(?=.{24})/, '')];
    if (objectId.test(value) || !parts.some(isGenerated) || notSecret.test(value) || isPlaceholder(value))
      continue;
    if (followsIdName(text, match.index)) continue;
    yield { ...spanOf(match), rule: 'random-string' };
  }
}
