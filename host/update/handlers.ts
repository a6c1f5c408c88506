import { setTimeout as sleep } from 'node:timers/promises';
import { requireCodex } from '../codex/binary.ts';
import type { Call, Handlers } from '../core/handlers.ts';
import type { Host } from '../core/host.ts';
import { startWorker } from '../core/worker.ts';
import { takeTurn } from '../journal/turn.ts';
import { Failure } from '../protocol/failure.ts';
import { updateMinutes, type UpdateReport, type updateRequests } from '../protocol/update.ts';
import { Outlook } from './outlook.ts';
import { reportOf } from './report.ts';
import { isUnderWay, readRun, type Run, type UpdateJob, writeRun } from './run-file.ts';

const pollMs = 100;

export const handlers: Handlers<typeof updateRequests> = {
  'memories/updatePreview': (_, { host, cwd }) => {
    const outlook = new Outlook(host, cwd);
    return {
      ready: outlook.ready,
      takes: outlook.takes(false),
      takesWithAll: outlook.takes(true),
      consolidates: outlook.consolidates,
      running: isUnderWay(readRun(host)),
    };
  },

  'memories/update': async ({ all = false, minutes = updateMinutes.usual }, call) => {
    const { host, cwd, signal } = call;
    requireCodex(host);
    const job = { cwd, all, deadline: Date.now() + minutes * 60_000 };
    return follow(await takeTurn(host, () => startOrJoin(host, job), signal), call);
  },
};

async function startOrJoin(host: Host, job: UpdateJob): Promise<Run> {
  const latest = readRun(host);
  if (latest && isUnderWay(latest)) return latest;
  const run: Run = { ...job, pid: await startWorker(host, job), progress: { code: 'update-starting' } };
  writeRun(host, run);
  return run;
}

async function follow(started: Run, { host, signal, progress }: Call): Promise<UpdateReport> {
  let shown = '';
  let run = started;
  for (;;) {
    // In this order, the last words of a worker that has just ended are not missed.
    const goesOn = isUnderWay(run);
    run = readRun(host) ?? run;
    if (run.failure) throw new Failure(run.failure);
    if (run.outcome) return reportOf(host, run.cwd, run.outcome);
    if (!goesOn) throw new Failure({ code: 'update-worker-lost' });
    if (signal.aborted) throw new Failure({ code: 'update-left-running' });
    if (JSON.stringify(run.progress) !== shown) progress(run.progress);
    shown = JSON.stringify(run.progress);
    await sleep(pollMs);
  }
}
