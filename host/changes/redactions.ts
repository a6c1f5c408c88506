import { hashOf } from '../journal/contents.ts';
import { bare, bytesOf, linesOf } from './lines.ts';

/** What each line that held a secret became, by the line's hash. The journal has it only while the scrub is pending. */
export type Redactions = Record<string, string>;

export function redactionsIn(files: (Buffer | null)[], redact: (bytes: Buffer) => Buffer): Redactions {
  const lines = files.flatMap((bytes) => (bytes ? linesOf(bytes).map(bare) : []));
  return Object.fromEntries(
    lines.flatMap((line) => {
      const redacted = redact(bytesOf([line])).toString('latin1');
      return redacted === line ? [] : [[hashOf(line), redacted]];
    }),
  );
}

/** Scrubs a file that Codex has written to since a scrub was cut short, although the secret is no longer known. */
export function redactAgain(bytes: Buffer, redactions: Redactions): Buffer {
  return bytesOf(
    linesOf(bytes).map((line) => line.replace(bare(line), (text) => redactions[hashOf(text)] ?? text)),
  );
}
