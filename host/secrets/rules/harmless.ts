// Keys and tokens that open nothing, told by the words before their label.

const shared = /(?:public|publishable|pub|redacted)[-_ ]?$|\d{12}:$/i;
const lastWord = /(?:[A-Z]?[a-z]+|[A-Z]+)(?=[-_ ]?$)/;
const paging = /^(?:(?:next)?page|pagination|next|continuation|cursor|idempotency)$/i;
/** Only as the whole of a name, such as `--lock-token`. "Change token to …" is a sentence. */
const revision = /(?<![\w-])(?:--)?(?:change|lock|starting)[-_]?$/i;
const lookup =
  /(?:site|cache|primary|signing|foreign|partition|sort|object|s3|dedupe?|lookup|gpg|host|project|issue|row|(?<!un)lock|hash|kms)[-_ ]?$/i;

/** A page's token is, while `STATUSPAGE_TOKEN` and `CURSOR_API_KEY` are those products' secrets. */
export function isHarmless(before: string, label: string): boolean {
  if (shared.test(before)) return true;
  return (
    /^(?:token|key)/i.test(label) && (paging.test(lastWord.exec(before)?.[0] ?? '') || revision.test(before))
  );
}

/** For a bare "key". */
export function isHarmlessKey(before: string): boolean {
  return lookup.test(before);
}
