import { type ChangeRecord, type Revision, revisionOf } from '../changes/record.ts';
import type { StoreView } from '../changes/store-view.ts';
import type { StoreFile } from '../codex/store-files.ts';
import type { Host } from '../core/host.ts';
import type { Passage } from '../memories/parse.ts';
import { documentOf } from '../memories/passages.ts';
import type { StoreVersion } from '../protocol/core.ts';
import type { FileRole } from '../protocol/folder.ts';
import { knownSecrets } from '../secrets/known.ts';

/** What Codex's models write. Recaps and raw memories only mirror its database. */
const followed: FileRole[] = ['summary', 'durable', 'skill', 'note'];

export interface Look {
  files: Map<string, { store: StoreVersion; entry: StoreFile; text: string }>;
  /** The ids of the changes that had been made by then. */
  changes: Set<string>;
}

export interface Difference extends Revision {
  passages: Passage[];
}

export function followedFiles(views: StoreView[]): Look['files'] {
  return new Map(
    views.flatMap(({ version: store, files }) =>
      files
        .filter(({ role }) => followed.includes(role))
        .map((entry) => [`${store}/${entry.file}`, { store, entry, text: entry.text }]),
    ),
  );
}

export function isSame(a: Look['files'], b: Look['files']): boolean {
  return a.size === b.size && [...a].every(([place, { text }]) => b.get(place)?.text === text);
}

/** What has changed since the last look, less what our own changes since then account for. */
export function differences(
  host: Host,
  last: Look,
  files: Look['files'],
  known: ChangeRecord[],
): Difference[] {
  const ours = known.filter(({ id, kind }) => kind !== 'codex' && !last.changes.has(id)).toReversed();
  const latest = new Map(
    ours.flatMap(({ edits }) => edits).map((edit) => [`${edit.store}/${edit.file}`, edit]),
  );
  const changed = [...new Map([...last.files, ...files])].flatMap(([place, { store, entry }]) => {
    const [old, now, edit] = [last.files.get(place), files.get(place), latest.get(place)];
    const text = edit ? revisionOf(host, edit).after?.toString() : old?.text;
    if (text === now?.text) return [];
    return { store, file: entry.file, before: edit ? text : old?.entry, after: now?.entry };
  });
  if (changed.length === 0) return [];
  const secrets = knownSecrets(host);
  // Scans and parses are cached by file, so a large one is not gone through again for the history.
  const masked = (side: StoreFile | string | undefined): Buffer | null =>
    side === undefined
      ? null
      : Buffer.from(typeof side === 'string' ? secrets.mask(side) : secrets.maskFile(side));
  return changed.map(({ store, file, before, after }) => ({
    store,
    file,
    before: masked(before),
    after: masked(after),
    passages: after ? documentOf(host, after, store).passages : [],
  }));
}
