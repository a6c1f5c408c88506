import { findSecrets } from '../secrets/find.ts';

/** Codex's own mark for a secret that it took out. */
const redacted = '[REDACTED_SECRET]';

/** Makes a function that replaces these secrets in any bytes, and changes no other byte. */
export function redactor(secrets: string[]): (bytes: Buffer) => Buffer {
  // A private key is indented one way in a bullet and another in a diff, so its lines count singly too.
  const lines = secrets.flatMap((secret) =>
    secret
      .split('\n')
      .map((line) => line.trim())
      .filter(isUnmistakable),
  );
  const values = [...new Set([...secrets, ...lines])].toSorted((a, b) => b.length - a.length);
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

/** A password such as `postgres` is also a word, and stays where it is only that. */
function isUnmistakable(value: string): boolean {
  return value.length >= 20 || (value.length >= 8 && /\p{L}/u.test(value) && /\d/.test(value));
}

/** For each occurrence of the value in turn, whether it stands as a secret. */
function verdictsOn(text: string, value: string): boolean[] {
  const secrets = findSecrets(text);
  const verdicts: boolean[] = [];
  for (let at = text.indexOf(value); at !== -1; at = text.indexOf(value, at + value.length)) {
    verdicts.push(secrets.some(({ start, end }) => start <= at && at < end));
  }
  return verdicts;
}
