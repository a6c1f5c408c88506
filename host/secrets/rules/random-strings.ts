import { spanOf } from '../range.ts';
import { matchAt, type Rule } from './rule.ts';
import { followsIdName, isGenerated, isPlaceholder } from './values.ts';

// The last resort, for issuers that no rule knows: a long random word that is a part of no path or address.

/** Capitals are rare in most text, so the search is for one in a long run. The group is the run up to it. */
const capitalInLongRun = /[G-Z](?:(?=[\w+/-]{16})|(?<=[\w+/-]{17}))(?<=([\w+/-]+))[\w+/-]*/g;
const word = /(?<![\w+/.:@%\\#~-])(?<![?&][\w-]{1,30}=)[\w+/-]{32,}={0,2}(?![\w+/=-]|\.\w)/y;

/** A short prefix and a short body, as APIs name their objects. */
const objectId = /^(?!live_)[a-z]{2,8}_[A-Za-z\d]{1,29}$/;
/** Ids of API objects and public keys, digests, and the first bytes of files in Base64. */
const notSecret =
  /^(?:(?:call|req|msg|resp|run|file|thread|asst|toolu|chatcmpl|org|proj|user|cs|pi|pk|sub|evt|price|phc|sha\d+)[-_]|Qm|AAAA|MII|MF[kw]|iVBOR|R0lGOD|\/9j\/)/;

const publicBlock =
  /^-----BEGIN (?:[A-Z]+ )?(?:CERTIFICATE|PUBLIC KEY)[A-Z ]*-----\s+M(?:[A-Za-z\d+/]{16,}\s+)+$/;

export const randomStringRule: Rule = {
  pattern: capitalInLongRun,
  secretsOf({ 1: head = '', input, index }) {
    const start = index + 1 - head.length;
    const match = matchAt(word, input, start);
    if (!match || !isSecret(match[0]) || followsIdName(input, start) || isInPublicBlock(input, start))
      return [];
    return [{ ...spanOf(match), rule: 'random-string' }];
  },
};

/** A later line of a certificate or a public key. */
function isInPublicBlock(text: string, position: number): boolean {
  const before = text.slice(Math.max(0, position - 4000), position);
  const header = before.lastIndexOf('-----BEGIN ');
  return header >= 0 && publicBlock.test(before.slice(header));
}

function isSecret(value: string): boolean {
  // The words of an issuer's prefix must not water down the random part.
  const body = value.replace(/^(?:[A-Za-z][a-z]{1,11}[-_]){1,4}(?=.{24})/, '');
  const isChance = isGenerated(value) || (body !== value && isGenerated(body));
  return isChance && !objectId.test(value) && !notSecret.test(value) && !isPlaceholder(value);
}
