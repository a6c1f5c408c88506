import { configOf } from '../codex/config-layers.ts';
import { openWith } from '../codex/open-threads.ts';
import { holdsSummary } from '../codex/rollout.ts';
import { threadRows } from '../codex/thread-rows.ts';
import type { Host } from '../core/host.ts';
import { recordUse } from '../journal/choices.ts';
import type { UseReport } from '../protocol/terminal.ts';
import { settingsOf } from '../settings/resolve.ts';
import { findThread } from '../threads/list.ts';

export function useReport(host: Host, cwd: string, threadId: string): UseReport {
  const thread = findThread(host, cwd, threadId);
  const row = threadRows(host).byId.get(thread.id);
  const holds = row ? holdsSummary(host, row) : false;
  const open = openWith(host, thread.id);
  const hasChoice = open?.use !== undefined && open.use === thread.use;
  // A thread resumes in its own folder, which may be another project than the caller's.
  const { values } = settingsOf(configOf(host, thread.cwd || cwd));
  return {
    thread,
    uses: thread.use ?? (holds || values.use_memories),
    holdsSummary: holds,
    open: open ? (hasChoice ? 'with-choice' : 'elsewhere') : 'no',
  };
}

export function setUse(host: Host, cwd: string, threadId: string, use: boolean | null): UseReport {
  recordUse(host, findThread(host, cwd, threadId).id, use);
  return useReport(host, cwd, threadId);
}
