import { setTimeout as sleep } from 'node:timers/promises';
import type { Host } from '../core/host.ts';
import type { AppServerProcess } from './app-server-process.ts';
import { codexDatabase } from './databases.ts';
import { quietThread } from './quiet-thread.ts';
import type { StorePaths } from './stores.ts';

/** A job that one run of the pipeline took. */
export interface RunJob {
  /** Null for the consolidation. */
  threadId: string | null;
  status: string;
  error: string | null;
}

const deleteAttempts = 10;

const jobsQuery = `
  select iif(kind = 'memory_stage1', job_key, null) as threadId, status, substr(last_error, 1, 4000) as error
  from jobs where worker_id = ? and kind in ('memory_stage1', 'memory_consolidate_global') order by job_key`;

/**
 * Only a turn starts Codex's pipeline. So an empty one is sent and interrupted at once, which cancels its call to
 * the model while the pipeline goes on. Gives the id of its thread, which marks the run's jobs and is to be deleted.
 */
export async function startPipeline(
  codex: AppServerProcess,
  { cwd, threads }: { cwd: string; threads: number },
): Promise<string> {
  const params = await quietThread(codex, cwd, {
    'memories.generate_memories': false,
    'memories.use_memories': false,
    'memories.max_rollouts_per_startup': threads,
  });
  const { thread } = await codex.request<{ thread: { id: string } }>('thread/start', params);
  const threadId = thread.id;
  const input = [{ type: 'text', text: '', text_elements: [] }];
  try {
    await codex.request('turn/start', { threadId, input });
    // Deleting ends the turn too, but only once Codex has been through every log. An empty id means a turn that is starting.
    await codex.request('turn/interrupt', { threadId, turnId: '' }).catch(() => undefined);
  } catch (error) {
    await deleteThread(codex, threadId);
    throw error;
  }
  return threadId;
}

/** The pipeline's first writes can make Codex find its own database locked. No failure here may end the run. */
export async function deleteThread(
  codex: AppServerProcess,
  threadId: string,
  patienceMs?: number,
): Promise<boolean> {
  for (let attempt = 1; attempt <= deleteAttempts && codex.running; attempt++) {
    try {
      await codex.request('thread/delete', { threadId }, patienceMs);
      return true;
    } catch {
      await sleep(attempt * 50);
    }
  }
  return false;
}

export function jobsOfRun(host: Host, store: StorePaths, runId: string): RunJob[] {
  return codexDatabase(host, store.database).read((database) => database.all<RunJob>(jobsQuery, runId)) ?? [];
}
