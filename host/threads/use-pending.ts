import { join } from 'node:path';
import { openWith } from '../codex/open-threads.ts';
import { holdsSummary, readLogAhead } from '../codex/rollout.ts';
import { storesOf } from '../codex/stores.ts';
import { writerLocksFolder } from '../codex/thread-mode.ts';
import { type ThreadRow, type ThreadRows, threadRows } from '../codex/thread-rows.ts';
import { statOf } from '../core/files.ts';
import type { Host } from '../core/host.ts';
import { watcher } from '../core/watcher.ts';
import { choicesOf, type UseChoice } from '../journal/choices.ts';

/** Spares `isUsePending` the long logs, which it would not wait for. By default, of all threads that have a Use. */
export async function readLogsAhead(
  host: Host,
  threadIds: Iterable<string> = choicesOf(host).use.keys(),
): Promise<void> {
  let table: ThreadRows | undefined;
  for (const threadId of threadIds) {
    const row = (table ??= threadRows(host)).byId.get(threadId.trim().toLowerCase());
    if (row) await readLogAhead(host, row);
  }
}

/** Whether a thread's stored Use is not in force yet. What can't be told counts as pending. */
export function isUsePending(host: Host, row: ThreadRow, { use }: UseChoice): boolean {
  // Opening and closing a thread changes the answer, and shows in no database.
  watcher(host).add(writerLocksFolder(host), 'threads', { depth: 1 });
  const open = openWith(host, row.id);
  if (!use) return (open !== undefined && open.use !== false) || holdsSummary(host, row) !== false;
  if (open?.use === false) return true;
  if (row.empty) return open?.use === undefined;
  return holdsSummary(host, row) !== true && hasSummaryToGive(host, row);
}

function hasSummaryToGive(host: Host, { cwd }: ThreadRow): boolean {
  return !!statOf(join(storesOf(host, cwd).active.root, 'memory_summary.md'))?.size;
}
