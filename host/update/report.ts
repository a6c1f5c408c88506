import { jobsOfRun, type RunJob } from '../codex/pipeline.ts';
import { extractions } from '../codex/thread-jobs.ts';
import type { Host } from '../core/host.ts';
import type { Message } from '../protocol/messages.ts';
import type { Thread } from '../protocol/threads.ts';
import type { UpdateReport } from '../protocol/update.ts';
import { shortLine } from '../threads/short-line.ts';
import { Outlook } from './outlook.ts';
import type { Outcome } from './run-file.ts';

/** What a run did, read back from Codex's databases. */
export function reportOf(host: Host, cwd: string, { runId, problems, blockers }: Outcome): UpdateReport {
  const outlook = new Outlook(host, cwd);
  const { survey } = outlook;
  const jobs = runId === null ? [] : jobsOfRun(host, survey.stores.active, runId);
  const { outputs } = extractions(host, survey.stores.active);
  const threadsThat = (status: string): Thread[] =>
    jobs
      .flatMap((job) => (job.status === status && survey.table.byId.get(job.threadId ?? '')) || [])
      .map((row) => survey.describe(row));
  const done = threadsThat('done');
  const hasRecap = ({ id }: Thread): boolean => outputs.get(id)?.blank === false;
  const consolidation = jobs.find(({ threadId }) => threadId === null);
  const consolidated = consolidation?.status === 'done';
  const wasSkipped = runId !== null && !consolidation && problems.length === 0;
  const wait = outlook.consolidationBlocker ?? (wasSkipped ? { code: 'consolidation-skipped' } : undefined);
  return {
    extracted: done.filter(hasRecap),
    nothingFound: done.filter((thread) => !hasRecap(thread)),
    failed: threadsThat('error'),
    consolidated,
    problems: [...problems, ...failureOf(consolidation)].map(withShortCause),
    blockers: [...blockers, ...outlook.extractionBlockers, ...(wait && !consolidated ? [wait] : [])],
  };
}

function failureOf(job: RunJob | undefined): Message[] {
  return job?.status === 'error' ? [{ code: 'update-not-consolidated', cause: job.error ?? '' }] : [];
}

function withShortCause(problem: Message): Message {
  return 'cause' in problem ? { ...problem, cause: shortLine(problem.cause, 300) } : problem;
}
