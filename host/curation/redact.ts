import { findSecrets } from '../secrets/find.ts';
import { anyOf, formsOf, isUnmistakable, Literals } from '../secrets/literals.ts';
import { type Range, rangeAt } from './ranges.ts';

/** Codex's own mark for a secret that it took out. */
const redacted = '[REDACTED_SECRET]';

/** Texts here have one character a byte, so that invalid UTF-8 survives. */
type Pass = (written: string) => string;

/** Makes a function that replaces these secrets in any bytes, and changes no other byte. */
export function redactor(secrets: string[]): (bytes: Buffer) => Buffer {
  const values = [...new Set(secrets.flatMap(formsOf))];
  const everywhere = replacingEverywhere(values.filter(isUnmistakable));
  const whereSecret = replacingWhereSecret(values.filter((value) => !isUnmistakable(value)));
  return (bytes) => Buffer.from(whereSecret(everywhere(bytes.toString('latin1'))), 'latin1');
}

function replacingEverywhere(values: string[]): Pass {
  const literals = new Literals(values.map(asWritten));
  return (written) => replaceSpans(written, literals.find(written), redacted);
}

/** The spans are in order and don't overlap. */
export function replaceSpans(text: string, spans: readonly Range[], mark: string): string {
  const between = spans.map(({ start }, at) => text.slice(spans[at - 1]?.end ?? 0, start));
  return [...between, text.slice(spans.at(-1)?.end ?? 0)].join(mark);
}

/** A password that is also a word or a number stays where it is only that, and a short one inside a longer word. */
function replacingWhereSecret(values: string[]): Pass {
  if (values.length === 0) return (written) => written;
  const [inText, inWritten] = [anyOf(values), anyOf(values.map(asWritten))];
  const noWords = new Literals(values.filter((value) => !/^(?:[\p{L} _-]+|\d+)$/u.test(value)));
  return (written) => {
    if (written.search(inWritten) < 0) return written;
    const text = Buffer.from(written, 'latin1').toString();
    const places = [findSecrets(text), noWords.find(text)];
    const verdicts = [...text.matchAll(inText)].map(({ index }) =>
      places.some((spans) => rangeAt(spans, index)),
    );
    let occurrence = 0;
    return written.replaceAll(inWritten, (value) => (verdicts[occurrence++] === false ? value : redacted));
  };
}

export function asWritten(value: string): string {
  return Buffer.from(value).toString('latin1');
}
