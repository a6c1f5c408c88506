import { nextConsolidationAt } from '../codex/thread-jobs.ts';
import { look } from '../core/files.ts';
import type { FailureCount, PipelineStatus } from '../protocol/health.ts';
import { causeOfError } from '../threads/failure.ts';
import { type Exam, groupsBySize, willBeRead } from './exam.ts';

export function pipelineOf(exam: Exam): PipelineStatus {
  const { active, stateDatabase } = exam.stores;
  const { outputs, consolidation } = exam.extractions;
  const threads: PipelineStatus['threads'] = {};
  for (const { state } of exam.threads) threads[state] = (threads[state] ?? 0) + 1;
  const nextAt = nextConsolidationAt(consolidation);
  return {
    databases: [active.database, stateDatabase].filter((path) => look(path)),
    threads,
    failures: failuresOf(exam),
    lastExtractionAt: lastExtractionAt(exam),
    lastConsolidationAt: consolidation?.error === null ? consolidation.finishedAt : null,
    newestCoveredAt: latest(outputs.values(), (output) =>
      output.selected ? (output.selectedUpTo ?? output.sourceUpdatedAt) : null,
    ),
    nextConsolidationAt: exam.isPast(nextAt) ? 0 : nextAt,
  };
}

/** A job that has failed since keeps no time of its success, but its output does. */
export function lastExtractionAt({ extractions: { jobs, outputs } }: Exam): number | null {
  const times = [
    latest(jobs.values(), (job) => (job.status === 'done' ? job.finishedAt : null)),
    latest(outputs.values(), (output) => output.generatedAt),
  ];
  return latest(times, (time) => time);
}

/** All failed jobs, also those of threads that have since grown too old or were excluded. */
function failuresOf(exam: Exam): FailureCount[] {
  const failed = [...exam.extractions.jobs].filter(([, job]) => job.status === 'error');
  const { survey } = exam;
  const isRetried = (id: string): boolean => {
    const row = survey.table.byId.get(id);
    return !!row && willBeRead(survey.describe(row));
  };
  return groupsBySize(failed, ([, job]) => causeOfError(job.error ?? '')).map(([cause, jobs]) => {
    const retrying = jobs.filter(([id]) => isRetried(id)).length;
    return { cause, retrying, final: jobs.length - retrying };
  });
}

function latest<Item>(items: Iterable<Item>, timeOf: (item: Item) => number | null): number | null {
  let time = 0;
  for (const item of items) time = Math.max(time, timeOf(item) ?? 0);
  return time || null;
}
