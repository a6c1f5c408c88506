import { type SecretRange, spanOf } from '../range.ts';
import { isPlaceholder, isRandom } from './values.ts';

// The last resort, for issuers that no rule knows: a long random word that is a part of no path or address.

const word = /(?<![\w+/.:@%\\#~-])(?<![?&][\w-]{1,30}=)[\w+/-]{32,}={0,2}(?![\w+/=-]|\.\w)/g;

/** A short prefix and a short body, as APIs name their objects. */
const objectId = /^(?!live_)[a-z]{2,8}_[A-Za-z\d]{1,29}$/;
/** Ids of API objects and public keys, digests, and the first bytes of files in Base64. */
const notSecret =
  /^(?:(?:call|req|msg|resp|run|file|thread|asst|toolu|chatcmpl|org|proj|user|cs|pi|pk|sub|evt|price|phc|sha\d+)[-_]|Qm|AAAA|MII|MF[kw]|iVBOR|R0lGOD|\/9j\/)/;
const notSecretBefore =
  /(?:\bids?|[a-z]Id|_id|hash|digest|checksum|integrity|md5|sha\d*|etag|nonce|fingerprint|signature|cursor|(?:page|next|continuation)[-_ ]?token|(?:public|publishable|pub|site|host)[-_ ]?key|address|wallet|folder|sheet|doc(?:ument)?|playlist|trace|request|version|base64)(?: is| was)?\W{0,6}$/i;

export function* findRandomStrings(text: string): Generator<SecretRange> {
  if (text.search(word) < 0) return;
  for (const match of text.matchAll(word)) {
    const [value] = match;
    if (objectId.test(value) || !isGenerated(value) || notSecret.test(value) || isPlaceholder(value))
      continue;
    if (notSecretBefore.test(text.slice(Math.max(0, match.index - 40), match.index))) continue;
    yield { ...spanOf(match), rule: 'random-string' };
  }
}

/** Hashes and ids keep to one case, and names change theirs once a word. Keys change it all the time. */
function isGenerated(value: string): boolean {
  const changes = value.match(/[a-z][A-Z]|[A-Z]{2}[a-z]|[A-Za-z]\d+[A-Za-z]/g)?.length ?? 0;
  const isMixed = [/[g-z]/g, /[G-Z]/g].every((letters) => (value.match(letters)?.length ?? 0) > 3);
  return isMixed && changes >= value.length / 7 && /\d|[A-Z]{3}/.test(value) && isRandom(value);
}
