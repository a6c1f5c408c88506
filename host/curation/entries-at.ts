import type { Host } from '../core/host.ts';
import { entriesIn } from '../memories/entries.ts';
import { snapshotOf } from '../memories/file-cache.ts';
import { passagesIn } from '../memories/passages.ts';
import type { Store } from '../protocol/core.ts';
import type { Entry } from '../protocol/memories.ts';
import { knownSecrets } from '../secrets/known.ts';

/** The entries that a cursor or a selection in an open memory file means. */
export function entriesAt(
  host: Host,
  store: Store | undefined,
  file: string,
  firstLine: number,
  lastLine: number,
): Entry[] {
  const snapshot = store && snapshotOf(host, store);
  const entry = snapshot?.byName.get(file);
  if (!snapshot || !entry) return [];
  const touched = passagesIn(host, snapshot, entry).filter(
    ({ line, endLine, role }) => role !== 'field' && line <= lastLine && endLine >= firstLine,
  );
  // A bullet's lines include those nested in it, and a cursor on one of them means that one.
  const parents = new Set(touched.map(({ parent }) => parent));
  const meant = new Set(
    touched.filter(({ id, line }) => line >= firstLine || !parents.has(id)).map(({ id }) => id),
  );
  return entriesIn({ host, snapshot, known: knownSecrets(host) }, entry, ({ id }) => meant.has(id));
}
