import { isConsolidating } from '../../codex/consolidating.ts';
import { type Job, nextConsolidationAt } from '../../codex/thread-jobs.ts';
import type { Finding } from '../../protocol/health.ts';
import { consolidationFaults } from '../../protocol/wording/job-advice.ts';
import { shortLine } from '../../threads/short-line.ts';
import { type Exam, groupsBySize, idsOf } from '../exam.ts';
import { lastExtractionAt } from '../pipeline.ts';
import { chooseModelFix } from './providers.ts';

/** A job takes a few minutes. */
const unusualMs = 30 * 60_000;
/** The time that a message's pipeline gets to reach consolidation. */
const graceMs = 10 * 60_000;

export function checkFailedExtractions(exam: Exam): Finding[] {
  const { jobs } = exam.extractions;
  const lastSuccess = lastExtractionAt(exam) ?? 0;
  const failed = exam.threads.filter((thread) => thread.failure);
  return groupsBySize(failed, (thread) => thread.failure?.cause ?? 'unknown').map(([failure, threads]) => {
    const threadIds = idsOf(threads);
    const final = threads.filter((thread) => thread.failure?.final).length;
    // These two causes stop every thread, until a later success shows that they are mended.
    const stopsAll =
      (failure === 'model' || failure === 'sign-in') &&
      threadIds.some((id) => (jobs.get(id)?.finishedAt ?? 0) > lastSuccess);
    const cause = threads[0]?.failure?.detail ?? '';
    return {
      code: 'jobs-failing',
      severity: exam.whileOn(stopsAll ? 'error' : 'warning'),
      message: { code: 'doctor-extractions-failed', failure, final, retrying: threads.length - final, cause },
      threadIds,
      fix:
        stopsAll && failure === 'model'
          ? chooseModelFix(exam, ['extract_model'])
          : { kind: 'show-threads', threadIds },
    };
  });
}

export function checkRunningExtractions(exam: Exam): Finding[] {
  const { jobs } = exam.extractions;
  const unfinished = exam.threads.flatMap((thread) => {
    const job = jobs.get(thread.id);
    const isCutOff = !(job && isLeased(exam, job));
    // Codex never clears the job of a thread that it will not read again.
    if (job?.status !== 'running' || (isCutOff && !thread.queuePosition)) return [];
    const since = job.startedAt ?? exam.now;
    const course = isCutOff ? 'cut-off' : exam.isPast(since + unusualMs) ? 'slow' : 'running';
    return [{ id: thread.id, since, course } as const];
  });
  return groupsBySize(unfinished, ({ course }) => course).map(([course, group]) => {
    const threadIds = group.map(({ id }) => id);
    const since = group.reduce((first, job) => Math.min(first, job.since), exam.now);
    return {
      code: course === 'running' ? 'job-running' : 'job-stuck',
      severity: course === 'running' ? 'info' : exam.whileOn('warning'),
      message: {
        code: `doctor-extraction-${course}`,
        count: group.length,
        minutes: minutesSince(exam, since),
      },
      threadIds,
      fix: { kind: 'show-threads', threadIds },
    };
  });
}

export function checkConsolidation(exam: Exam): Finding[] {
  const job = exam.extractions.consolidation;
  if (job?.status === 'running') return [runningConsolidation(exam, job)];
  return job?.error && job.status !== 'done'
    ? [failedConsolidation(exam, job.error, job)]
    : stalled(exam, job);
}

function runningConsolidation(exam: Exam, job: Job): Finding {
  const since = job.startedAt ?? exam.now;
  const minutes = minutesSince(exam, since);
  if (!isConsolidating(exam.host, exam.stores.active)) {
    const until = isLeased(exam, job) ? job.leaseUntil : null;
    const message = { code: 'doctor-consolidation-cut-off', minutes, until } as const;
    return { code: 'job-stuck', severity: exam.whileOn('warning'), message };
  }
  // It spends quota even after memories are turned off.
  return exam.isPast(since + unusualMs)
    ? { code: 'job-stuck', severity: 'error', message: { code: 'doctor-consolidation-slow', minutes } }
    : { code: 'job-running', severity: 'info', message: { code: 'doctor-consolidation-running', minutes } };
}

function failedConsolidation(exam: Exam, error: string, job: Job): Finding {
  const fault = consolidationFaults.find((known) => error === `failed_${known}`) ?? 'unknown';
  const until = job.retryAt !== null && !exam.isPast(job.retryAt) ? job.retryAt : null;
  // Closing Codex at the wrong moment gives `failed_agent` too, which the next run mends.
  const mayPass = fault === 'agent' && job.retriesLeft > 0;
  return {
    code: 'jobs-failing',
    severity: exam.whileOn(mayPass ? 'warning' : 'error'),
    message: { code: 'doctor-consolidation-failed', fault, cause: shortLine(error, 200) },
    detail: until === null ? undefined : { code: 'consolidation-retry-wait', until },
    fix: until === null && exam.generates ? { kind: 'update' } : undefined,
  };
}

/** Codex records no skip. It shows in a thread that began, and so ran the pipeline, after a consolidation was due. */
function stalled(exam: Exam, job: Job | undefined): Finding[] {
  const waiting = exam.unconsolidated;
  if (!exam.generates || waiting.length === 0) return [];
  const { outputs } = exam.extractions;
  const extractedAt = waiting.reduce(
    (first, { id }) => Math.min(first, outputs.get(id)?.generatedAt ?? first),
    exam.now,
  );
  const dueAt = Math.max(extractedAt, nextConsolidationAt(job));
  const missed = exam.survey.table.rows.findLast((row) => !row.empty && row.createdAt > dueAt);
  if (!missed || !exam.isPast(missed.createdAt + graceMs)) return [];
  return [
    {
      code: 'consolidation-stalled',
      severity: 'warning',
      message: { code: 'doctor-consolidation-stalled', count: waiting.length, since: dueAt },
      threadIds: idsOf(waiting),
      fix: { kind: 'update' },
    },
  ];
}

function isLeased(exam: Exam, job: Job): boolean {
  return job.status === 'running' && !exam.isPast(job.leaseUntil ?? 0);
}

/** An age is shown in minutes, and from two hours on in hours. It goes stale with the next of those. */
function minutesSince(exam: Exam, time: number): number {
  const minutes = Math.max(0, Math.floor((exam.now - time) / 60_000));
  const step = minutes < 120 ? 1 : 60;
  exam.isPast(time + (minutes - (minutes % step) + step) * 60_000);
  return minutes;
}
