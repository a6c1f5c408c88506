import type { Extractions, Job } from '../codex/thread-jobs.ts';
import { type Runs, timelineDays } from '../protocol/overview.ts';
import { isRunning } from '../threads/state.ts';

type Run = NonNullable<Runs['consolidation']>;

const day = 86_400_000;

export function runsOf({ jobs, outputs, consolidation }: Extractions, now: number): Runs {
  const extractions = [...jobs].flatMap(([threadId, job]): Runs['extractions'] => {
    const run = lastRunOf(job, now);
    if (!run || run.at < now - timelineDays * day) return [];
    const found = outputs.has(threadId) ? 'recap' : 'nothing';
    return [{ threadId, at: run.at, outcome: run.outcome === 'done' ? found : run.outcome }];
  });
  return { extractions, consolidation: consolidation ? lastRunOf(consolidation, now) : null };
}

/** A job that is still marked as running when its lease has ended was cut off. */
function lastRunOf(job: Job, now: number): Run | null {
  const { status, startedAt, finishedAt, error } = job;
  if (status === 'running')
    return { at: startedAt ?? now, outcome: isRunning(job, { now }) ? 'running' : 'failed' };
  return finishedAt === null ? null : { at: finishedAt, outcome: error === null ? 'done' : 'failed' };
}
