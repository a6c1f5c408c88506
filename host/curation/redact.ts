import { findSecrets } from '../secrets/find.ts';
import { formsOf, isUnmistakable, Literals } from '../secrets/literals.ts';

/** Codex's own mark for a secret that it took out. */
const redacted = '[REDACTED_SECRET]';

/** Makes a function that replaces these secrets in any bytes, and changes no other byte. */
export function redactor(secrets: string[]): (bytes: Buffer) => Buffer {
  const values = [...new Set(secrets.flatMap(formsOf))].toSorted((a, b) => b.length - a.length);
  return (bytes) =>
    values.reduce((rest, value) => (rest.includes(value) ? replaced(rest, value) : rest), bytes);
}

function replaced(bytes: Buffer, value: string): Buffer {
  const written = Buffer.from(value).toString('latin1');
  const isSecret = isUnmistakable(value) ? undefined : verdictsOn(bytes.toString(), value);
  let occurrence = 0;
  const text = bytes
    .toString('latin1')
    .replaceAll(written, () => (isSecret?.[occurrence++] === false ? written : redacted));
  return Buffer.from(text, 'latin1');
}

/** For each occurrence in turn, whether it is the secret. A password that is also a word stays where it is only that. */
function verdictsOn(text: string, value: string): boolean[] {
  const isWord = /^(?:[\p{L} _-]+|\d+)$/u.test(value);
  const secrets = [...findSecrets(text), ...(isWord ? [] : new Literals([value]).find(text))];
  const verdicts: boolean[] = [];
  for (let at = text.indexOf(value); at !== -1; at = text.indexOf(value, at + value.length)) {
    verdicts.push(secrets.some(({ start, end }) => start <= at && at < end));
  }
  return verdicts;
}
