import type { Job, Output } from '../codex/thread-jobs.ts';
import type { ThreadRow } from '../codex/thread-rows.ts';
import type { SettingValues } from '../protocol/settings.ts';
import type { ThreadState } from '../protocol/threads.ts';

/** All that Codex's pipeline goes by for one thread. */
export interface Facts {
  row: ThreadRow;
  job: Job | undefined;
  output: Output | undefined;
}

/** Codex's limits in milliseconds, and the moment at which they are applied. */
export interface Clock {
  now: number;
  idle: number;
  maxAge: number;
  maxUnused: number;
}

/** What keeps Codex from extracting a thread that has changed, or `queued` if nothing does. */
export type Outlook = Extract<
  ThreadState,
  'archived' | 'not-interactive' | 'empty' | 'too-old' | 'active' | 'failed' | 'queued'
>;

const hour = 3_600_000;
const day = 24 * hour;

export function clockOf(values: SettingValues, now: number): Clock {
  return {
    now,
    idle: values.min_rollout_idle_hours * hour,
    maxAge: values.max_rollout_age_days * day,
    maxUnused: values.max_unused_days * day,
  };
}

export function stateOf(facts: Facts, clock: Clock): ThreadState {
  const { row, job, output } = facts;
  if (row.mode !== 'enabled') return row.mode === 'polluted' ? 'external-context' : 'excluded';
  if (isRunning(job, clock)) return 'running';
  if (output?.selected) return 'remembered';
  if (output && isUsable(output, clock)) return 'extracted';
  if (!isCurrent(facts)) return outlookOf(facts, clock);
  return lastUseOf(facts) < clock.now - clock.maxUnused ? 'expired' : 'nothing-found';
}

/** Undefined if Codex has no reason to extract the thread: it is excluded, in hand, or unchanged since. */
export function nextExtraction(facts: Facts, clock: Clock): Outlook | undefined {
  const { row, job, output } = facts;
  if (row.mode !== 'enabled' || isRunning(job, clock)) return undefined;
  // A run begins by deleting the stale outputs that are not in use.
  const isPruned = output && !output.selected && lastUseOf(facts) < clock.now - clock.maxUnused;
  return isCurrent(isPruned ? { row, job, output: undefined } : facts) ? undefined : outlookOf(facts, clock);
}

/** Whether Codex would extract the thread now, if it had room. */
export function isDue(facts: Facts, clock: Clock): boolean {
  const outlook = nextExtraction(facts, clock);
  if (outlook !== 'failed') return outlook === 'queued';
  return !!facts.job?.retriesLeft && (facts.job.retryAt ?? 0) <= clock.now;
}

/** Whether a consolidation may take it in. */
export function isUsable(output: Output, clock: Clock): boolean {
  return !output.blank && (output.lastUsage ?? output.sourceUpdatedAt) >= clock.now - clock.maxUnused;
}

/** Whether the memories lack the thread's latest recap, or still hold one that they should not. */
export function isUnsettled({ row, output }: Facts): boolean {
  if (!output) return false;
  if (row.mode !== 'enabled') return output.selected;
  return !output.selected || (output.selectedUpTo ?? Infinity) < output.sourceUpdatedAt;
}

export function isRecent(row: ThreadRow, clock: Clock): boolean {
  return row.updatedAt >= clock.now - clock.maxAge;
}

/** Whether Codex has extracted all that the thread holds. */
export function isCurrent({ row, job, output }: Facts): boolean {
  return wholeSeconds(row.updatedAt) <= Math.max(output?.sourceUpdatedAt ?? -1, job?.doneUpTo ?? -1);
}

/** The next moment at which time alone may change the thread's state; `Infinity` if it never will. */
export function nextChangeOf(facts: Facts, clock: Clock): number {
  const { row, job, output } = facts;
  if (row.mode !== 'enabled') return Infinity;
  const ahead = (time: number | null | undefined): number => (time && time > clock.now ? time : Infinity);
  return Math.min(
    ahead(row.updatedAt + clock.idle),
    ahead(row.updatedAt + clock.maxAge + 1),
    ahead(job?.leaseUntil),
    ahead(job?.retryAt),
    job || output ? ahead(lastUseOf(facts) + clock.maxUnused + 1) : Infinity,
  );
}

function outlookOf({ row, job }: Facts, clock: Clock): Outlook {
  if (row.archived) return 'archived';
  if (!row.interactive) return 'not-interactive';
  if (row.empty) return 'empty';
  if (!isRecent(row, clock)) return 'too-old';
  if (row.updatedAt > clock.now - clock.idle) return 'active';
  return job?.status === 'error' && (job.triedUpTo ?? -1) >= wholeSeconds(row.updatedAt)
    ? 'failed'
    : 'queued';
}

export function isRunning(job: Job | undefined, clock: Pick<Clock, 'now'>): boolean {
  return job?.status === 'running' && (job.leaseUntil ?? 0) > clock.now;
}

function lastUseOf({ job, output }: Facts): number {
  return output ? (output.lastUsage ?? output.sourceUpdatedAt) : (job?.doneUpTo ?? 0);
}

function wholeSeconds(time: number): number {
  return Math.floor(time / 1000) * 1000;
}
