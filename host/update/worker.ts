import { setTimeout as sleep } from 'node:timers/promises';
import { AppServerProcess } from '../codex/app-server-process.ts';
import { deleteThread, jobsOfRun, type RunJob, startPipeline } from '../codex/pipeline.ts';
import { readQuota } from '../codex/quota.ts';
import { storesOf } from '../codex/stores.ts';
import type { Host } from '../core/host.ts';
import { takeTurn } from '../journal/turn.ts';
import { reasonOf } from '../protocol/failure.ts';
import type { Message } from '../protocol/messages.ts';
import type { KnownQuota } from '../protocol/update.ts';
import { reconcile } from '../threads/reconcile.ts';
import { Outlook } from './outlook.ts';
import { graceMs, type Outcome, type Run, type UpdateJob, writeRun } from './run-file.ts';

const pollMs = 100;
/** A stage that Codex skips leaves no trace, so only silence tells: a long one if a stage is due. */
const silenceMs = { stageDue: 20_000, nothingDue: 1500 };

interface Pipeline {
  codex: AppServerProcess;
  runId: string;
  report: (progress: Message) => void;
}

/** The life of the detached worker. It keeps Codex running until its jobs end, whoever is still listening. */
export async function runWorker(host: Host, order: unknown): Promise<void> {
  const job = order as UpdateJob;
  setTimeout(() => process.exit(1), job.deadline + graceMs - Date.now()).unref();
  let run: Run = { ...job, pid: process.pid, progress: { code: 'update-starting' } };
  const tell = (news: Partial<Run>): void => {
    const next = { ...run, ...news };
    if (JSON.stringify(next) !== JSON.stringify(run)) writeRun(host, (run = next));
  };
  try {
    // Whoever started this has the turn until the run is on file.
    await takeTurn(host, () => undefined);
    tell({ outcome: await update(host, job, (progress) => tell({ progress })) });
  } catch (error) {
    tell({ failure: reasonOf(error) });
  }
}

async function update(host: Host, job: UpdateJob, report: (progress: Message) => void): Promise<Outcome> {
  const codex = await AppServerProcess.start(host);
  try {
    // Starting may have had Codex rebuild its database, and what the user excluded must not be read.
    await reconcile(host);
    const outlook = new Outlook(host, job.cwd);
    const quota = await readQuota(codex, outlook.survey.settings.values.min_rate_limit_remaining_percent);
    if (quota.kind === 'known' && quota.blocked)
      return { runId: null, problems: [], blockers: [blockerOf(quota)] };
    if (outlook.takes(job.all) === 0 && !outlook.consolidates)
      return { runId: null, problems: [], blockers: [] };
    const runId = await startPipeline(codex, { cwd: job.cwd, threads: outlook.limit(job.all) });
    const [problem, deleted] = await Promise.all([
      waitForEnd(host, job, { codex, runId, report }),
      // Among 100,000 threads this takes half a minute, and to lose patience is to kill Codex.
      deleteThread(codex, runId, job.deadline + graceMs / 2 - Date.now()),
    ]);
    const problems: Message[] = problem ? [problem] : [];
    if (!deleted) problems.push({ code: 'update-thread-left', threadId: runId });
    return { runId, problems, blockers: [] };
  } finally {
    await codex.stop();
  }
}

function blockerOf({ limitReached, remainingPercent, thresholdPercent, resetsAt }: KnownQuota): Message {
  return limitReached
    ? { code: 'update-limit-reached', until: resetsAt }
    : { code: 'update-quota-low', remainingPercent, thresholdPercent, until: resetsAt };
}

/** Gives the problem that cut the run short, if one did. */
async function waitForEnd(host: Host, job: UpdateJob, run: Pipeline): Promise<Message | undefined> {
  let busyAt = Date.now();
  for (;;) {
    try {
      const { active, all } = jobsByStore(host, job, run.runId);
      if (all.some(isActive)) {
        busyAt = Date.now();
        run.report(progressOf(all));
      } else if (isOver(host, job, active, Date.now() - busyAt)) {
        return undefined;
      }
    } catch (error) {
      // To give up over a passing fault would leave Codex's jobs reserved.
      if (Date.now() > job.deadline) throw error;
    }
    if (!run.codex.running) return { code: 'update-interrupted', cause: await run.codex.exited };
    if (Date.now() > job.deadline) return { code: 'update-timed-out' };
    await sleep(pollMs);
  }
}

/** The stores are looked up each time, as a home's first run may create the folder that decides between them. */
function jobsByStore(host: Host, { cwd }: UpdateJob, runId: string): { active: RunJob[]; all: RunJob[] } {
  const jobs = storesOf(host, cwd).written.map((store) => jobsOfRun(host, store, runId));
  return { active: jobs[0] ?? [], all: jobs.flat() };
}

function isOver(host: Host, job: UpdateJob, taken: readonly RunJob[], silence: number): boolean {
  if (taken.some(({ threadId }) => threadId === null))
    return silence > silenceMs.nothingDue || storesOf(host, job.cwd).written.length === 1;
  return silence > silenceMs.stageDue || (silence > silenceMs.nothingDue && !isStageDue(host, job, taken));
}

function isStageDue(host: Host, { cwd, all }: UpdateJob, taken: readonly RunJob[]): boolean {
  const outlook = new Outlook(host, cwd);
  return outlook.consolidates || (taken.length === 0 && outlook.takes(all) > 0);
}

function isActive({ status }: RunJob): boolean {
  return status === 'running';
}

function progressOf(jobs: readonly RunJob[]): Message {
  const threads = jobs.filter(({ threadId }) => threadId !== null);
  const left = threads.filter(isActive).length;
  return left > 0
    ? { code: 'update-extracting', done: threads.length - left, count: threads.length }
    : { code: 'update-consolidating' };
}
