import type { SecretRange } from '../range.ts';

const header = /-{4,5} ?BEGIN [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)? ?-{4,5}|Private-Lines: \d+/g;

// Between a key's lines: real or escaped line ends, and the marks of quotes, lists, comments, diffs and strings.
const gap = String.raw`(?:\\{1,2}[rn]|[\s>#"'\x60,]|[-*+] |// ){0,80}`;
const field = new RegExp(String.raw`${gap}(?:Proc-Type|DEK-Info|Version|Comment): [^\r\n\\]{0,120}`, 'y');
const line = new RegExp(String.raw`${gap}[A-Za-z\d+/=]{20,20000}`, 'y');
const footer = new RegExp(
  String.raw`(?:${gap}[A-Za-z\d+/=]{1,19}(?![A-Za-z\d+/=])){0,2}${gap}-{4,5} ?END [A-Z\d ]{1,50}-{4,5}`,
  'y',
);
const cutLine = /(?:\r?\n|\\n)[A-Za-z\d+/=]{1,19}(?=$|[\r\n…]|\.{3})/y;

/** A key from its header to its footer, or to where it was cut off. A header alone is only a mention. */
export function findPrivateKeys(text: string): SecretRange[] {
  if (!text.includes('PRIVATE KEY') && !text.includes('Private-Lines')) return [];
  return [...text.matchAll(header)].flatMap((match) => {
    let body = match.index + match[0].length;
    for (let fields = 0; fields < 4; fields++) body = after(field, text, body) ?? body;
    let end = body;
    for (let next = after(line, text, end); next; next = after(line, text, end)) end = next;
    if (end === body) return [];
    end = after(footer, text, end) ?? after(cutLine, text, end) ?? end;
    return { start: match.index, end, rule: 'private-key' };
  });
}

function after(pattern: RegExp, text: string, start: number): number | undefined {
  pattern.lastIndex = start;
  return pattern.test(text) ? pattern.lastIndex : undefined;
}
