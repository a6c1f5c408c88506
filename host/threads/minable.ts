import { extractions } from '../codex/thread-jobs.ts';
import type { ThreadRow } from '../codex/thread-rows.ts';
import type { Host } from '../core/host.ts';
import { liftsItself, type Thread, wantsToContribute } from '../protocol/threads.ts';
import { isCurrent, isRecent } from './state.ts';
import { Survey } from './survey.ts';

/**
 * The threads, of all projects, that Codex could extract without a new message in them: at once, after the idle
 * wait, on a retry, or once they are unarchived. A reset forgets what was extracted, so all recent ones count.
 */
export function minableThreads(host: Host, cwd: string, { afterReset = false } = {}): ThreadRow[] {
  return minableIn(host, new Survey(host, cwd), afterReset);
}

/** Those that wait for their first extraction. To exclude the others would drop what is remembered of them. */
export function waitingThreads(host: Host, cwd: string): Thread[] {
  const survey = new Survey(host, cwd);
  return minableIn(host, survey, false)
    .map((row) => survey.describe(row))
    .filter((thread) => wantsToContribute(thread) && ['active', 'queued', 'failed'].includes(thread.state));
}

function minableIn(host: Host, survey: Survey, afterReset: boolean): ThreadRow[] {
  const progress = survey.stores.written.map((store) => extractions(host, store));
  const mayReturn = (thread: Thread): boolean => wantsToContribute(thread) || liftsItself(thread.excludedBy);
  return survey.table.rows
    .filter((row) => row.interactive && !row.empty && isRecent(row, survey.clock))
    .filter((row) => afterReset || progress.some((done) => !isCurrent(survey.factsOf(row, done))))
    .filter((row) => row.mode === 'enabled' || mayReturn(survey.describe(row)));
}
