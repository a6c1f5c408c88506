import { posix } from 'node:path';
import type { Draft } from '../changes/draft.ts';
import type { Renames } from '../changes/plan.ts';
import { records } from '../changes/record.ts';
import type { Host } from '../core/host.ts';
import type { KnownSecrets } from '../secrets/known.ts';
import { anyOf } from '../secrets/literals.ts';
import { asWritten, replaceSpans } from './redact.ts';

/** Names for the history's files that are named after a secret and are gone. Once it is scrubbed, nothing could mask it. */
export function renamesOf(host: Host, draft: Draft, known: KnownSecrets): Renames {
  const files = [...draft.edits(), ...records(host).flatMap(({ edits }) => edits)];
  return Object.fromEntries(
    files.flatMap(({ store, file }) => {
      const spans = known.find(file);
      return spans.length > 0 && !draft.read(store, file)
        ? [[file, replaceSpans(file, spans, 'redacted')]]
        : [];
    }),
  );
}

/** Makes a function that puts the new names into old versions of the files that cited them. */
export function renamer(renames: Renames): (bytes: Buffer) => Buffer {
  // A recap is also cited without its folder.
  const names = new Map(
    Object.entries(renames)
      .flatMap((pair) => [pair, pair.map((file) => posix.basename(file))])
      .map(([from = '', to = '']) => [asWritten(from), asWritten(to)]),
  );
  if (names.size === 0) return (bytes) => bytes;
  const pattern = anyOf([...names.keys()]);
  return (bytes) =>
    Buffer.from(
      bytes.toString('latin1').replaceAll(pattern, (name) => names.get(name) ?? name),
      'latin1',
    );
}
