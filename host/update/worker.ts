import { setTimeout as sleep } from 'node:timers/promises';
import { AppServerProcess } from '../codex/app-server-process.ts';
import { jobsOfRun, type RunJob, startPipeline } from '../codex/pipeline.ts';
import { readQuota } from '../codex/quota.ts';
import { storesOf } from '../codex/stores.ts';
import type { Host } from '../core/host.ts';
import { takeTurn } from '../journal/turn.ts';
import { reasonOf } from '../protocol/failure.ts';
import type { Message } from '../protocol/messages.ts';
import type { KnownQuota } from '../protocol/update.ts';
import { resolveSettings } from '../settings/resolve.ts';
import { reconcile } from '../threads/reconcile.ts';
import { Outlook } from './outlook.ts';
import { graceMs, type Outcome, type Run, type UpdateJob, writeRun } from './run-file.ts';

const pollMs = 100;
/** A stage that Codex skips leaves no trace, so only silence tells: a long one if a stage is due. */
const silenceMs = { stageDue: 20_000, nothingDue: 1500 };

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
    const runId = await startPipeline(host, codex, { cwd: job.cwd, threads: outlook.limit(job.all) });
    const problem = await waitForEnd(host, job, { codex, runId, report });
    return { runId, problems: problem ? [problem] : [], blockers: [] };
  } finally {
    await codex.stop();
  }
}

function blockerOf({ limitReached, remainingPercent, thresholdPercent, resetsAt }: KnownQuota): Message {
  return limitReached
    ? { code: 'update-limit-reached', until: resetsAt }
    : { code: 'update-quota-low', remainingPercent, thresholdPercent, until: resetsAt };
}

async function waitForEnd(
  host: Host,
  job: UpdateJob,
  { codex, runId, report }: { codex: AppServerProcess; runId: string; report: (progress: Message) => void },
): Promise<Message | undefined> {
  const { dual_write } = resolveSettings(host, job.cwd).values;
  let busyAt = Date.now();
  for (;;) {
    // A home's first run may create the folder that decides its store.
    const stores = storesOf(host, job.cwd);
    const fillsBoth = stores.active.version === 'v1' && dual_write;
    const jobs = jobsOfRun(host, stores.active, runId);
    const written = fillsBoth ? stores.all.flatMap((store) => jobsOfRun(host, store, runId)) : jobs;
    if (written.some(isActive)) {
      busyAt = Date.now();
      report(progressOf(written));
    } else {
      const hasConsolidated = jobs.some(({ threadId }) => threadId === null);
      if (hasConsolidated && !fillsBoth) return undefined;
      const silence = Date.now() - busyAt;
      if (silence > silenceMs.stageDue) return undefined;
      if (silence > silenceMs.nothingDue && (hasConsolidated || !isStageDue(host, job, jobs)))
        return undefined;
    }
    if (!codex.running) return { code: 'update-interrupted', cause: await codex.exited };
    if (Date.now() > job.deadline) return { code: 'update-timed-out' };
    await sleep(pollMs);
  }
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
