import type { Host } from '../core/host.ts';
import { watcher } from '../core/watcher.ts';

/** A commit shows some time after its last write to the file, so each event is followed up. */
const recheckDelaysMs = [10, 150, 1000];

/** Reports each commit to a database of Codex's, its rebuild and its loss. */
export function watchCommits(host: Host, database: { path: string; version(): string }): void {
  const due = new Map<number, NodeJS.Timeout>();
  let seen: string | undefined;
  const check = (): void => {
    const before = seen;
    try {
      seen = database.version();
    } catch {
      seen = 'unreadable';
    }
    if (seen !== before) host.changed('threads');
  };
  const onChange = (): void => {
    for (const delay of recheckDelaysMs)
      due.set(delay, due.get(delay)?.refresh() ?? setTimeout(check, delay).unref());
  };
  watcher(host).add(database.path, 'threads', { onChange });
  watcher(host).add(`${database.path}-wal`, 'threads', { onChange, staysOpen: true });
  host.onClose(() => due.forEach((timer) => clearTimeout(timer)));
}
