import type { Host } from '../core/host.ts';
import { watcher } from '../core/watcher.ts';
import { journalPath } from '../journal/folder.ts';
import type { Topic } from '../protocol/core.ts';
import { codexDatabase } from './databases.ts';
import { legacyExtensionsFolder, watchStore } from './store-files.ts';
import { storesOf } from './stores.ts';

/** A commit shows some time after its last write to the file, so each event is followed up. */
const recheckDelaysMs = [10, 150, 1000];

/** Follows all that Codex keeps for a project. Call it again after a config change, which may move the databases. */
export function watchCodex(host: Host, cwd: string): void {
  const { all, stateDatabase } = storesOf(host, cwd);
  for (const root of [...all.map((store) => store.root), legacyExtensionsFolder(host)])
    watchStore(host, root);
  for (const path of [stateDatabase, ...all.map((store) => store.database)])
    watchDatabase(host, path, 'threads');
  watcher(host).add(journalPath(host), 'journal');
}

function watchDatabase(host: Host, path: string, topic: Topic): void {
  const due = new Map<number, NodeJS.Timeout>();
  let seen: string | undefined;
  const check = (): void => {
    const version = versionOrUnreadable(host, path);
    if (version !== seen) host.changed(topic);
    seen = version;
  };
  const onChange = (): void => {
    for (const delay of recheckDelaysMs)
      due.set(delay, due.get(delay)?.refresh() ?? setTimeout(check, delay).unref());
  };
  for (const file of [path, `${path}-wal`]) watcher(host).add(file, topic, { onChange });
}

function versionOrUnreadable(host: Host, path: string): string {
  try {
    return codexDatabase(host, path).version();
  } catch {
    return 'unreadable';
  }
}
