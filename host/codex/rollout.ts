import { setImmediate as nextTurn } from 'node:timers/promises';
import { identityOf, statOf } from '../core/files.ts';
import { type Host, perHost } from '../core/host.ts';
import { Failure, isFailure } from '../protocol/failure.ts';
import { rolloutLines, type Stretch } from './rollout-lines.ts';
import { baseOf, eventsOf, type MemoryEvent } from './rollout-records.ts';
import { type ThreadRow, threadRows } from './thread-rows.ts';

const mostAncestors = 200;
/** About what can be read before the host's other work would feel it. */
const sliceBytes = 8 * 2 ** 20;
/** The last 8 MiB of a log lie in two slices. */
const mostSlicesAtOnce = 2;

interface Progress {
  identity: string;
  /** How far the file was looked at, and where its last finished line ended. */
  size: number;
  offset: number;
  holds: boolean | null;
}

interface Reading {
  events: MemoryEvent[];
  /** Where the last finished line ended. */
  offset: number;
}

const progressByPath = perHost(() => new Map<string, Progress>());

/** All that a thread's log says of memories, oldest first, and for a fork all that it took over. */
export async function memoryEvents(host: Host, { rolloutPath }: ThreadRow): Promise<MemoryEvent[]> {
  return (await finish(read(host, rolloutPath, { start: 0, end: statOf(rolloutPath)?.size ?? 0 }))).events;
}

export function holdsSummaryAfter(events: readonly MemoryEvent[]): boolean | undefined {
  const last = events.findLast((event) => event.kind !== 'citation');
  return last && last.kind === 'summary';
}

/**
 * Whether the summary is in a thread's history now; null if that can't be told. It reads no more than the host can
 * spare, so only after `readLogAhead` can it tell for a log of any length.
 */
export function holdsSummary(host: Host, row: ThreadRow): boolean | null {
  const steps = catchUp(host, row);
  for (let slices = 0; slices < mostSlicesAtOnce; slices++) {
    const { done, value } = steps.next();
    if (done) return value;
  }
  steps.return(null);
  return null;
}

/** Does the reading for `holdsSummary` ahead of it, and lets other requests through as it goes. */
export async function readLogAhead(host: Host, row: ThreadRow): Promise<void> {
  await finish(catchUp(host, row));
}

async function finish<Result>(steps: Generator<void, Result>): Promise<Result> {
  for (;;) {
    const { done, value } = steps.next();
    if (done) return value;
    await nextTurn();
  }
}

/** Reads what is new in a log. */
function* catchUp(host: Host, { rolloutPath }: ThreadRow): Generator<void, boolean | null> {
  if (rolloutPath === '') return false;
  const stats = statOf(rolloutPath);
  if (!stats) return null;
  const identity = identityOf(stats);
  const known = progressByPath(host).get(rolloutPath);
  const before = known?.identity === identity && known.size <= stats.size ? known : undefined;
  if (before?.size === stats.size) return before.holds;

  const progress: Progress = { identity, size: stats.size, offset: 0, holds: null };
  try {
    const { events, offset } = yield* readEnd(host, rolloutPath, {
      start: before?.offset ?? 0,
      end: stats.size,
    });
    progress.offset = offset;
    progress.holds = holdsSummaryAfter(events) ?? before?.holds ?? false;
  } catch (error) {
    if (!isFailure(error, 'thread-log-unreadable', 'thread-log-too-large')) throw error;
  }
  progressByPath(host).set(rolloutPath, progress);
  return progress.holds;
}

/** Only the last summary or compaction counts, and a long thread has had one shortly before its end. */
function* readEnd(host: Host, path: string, { start, end }: Stretch): Generator<void, Reading> {
  for (let length = sliceBytes; ; length *= 8) {
    const isWhole = end - length <= start;
    const reading = yield* read(host, path, {
      start: isWhole ? start : end - length,
      end,
      midLine: !isWhole,
    });
    if (isWhole || holdsSummaryAfter(reading.events) !== undefined) return reading;
  }
}

/** It pauses after each slice. */
function* read(
  host: Host,
  path: string,
  stretch: Stretch & { midLine?: boolean },
  depth = 0,
): Generator<void, Reading> {
  const unreadable = new Failure({ code: 'thread-log-unreadable', path });
  let events: MemoryEvent[] = [];
  let offset = stretch.start;
  try {
    if (!statOf(path)?.isFile() || depth > mostAncestors) throw unreadable;
    for (const [line, end] of rolloutLines(path, stretch)) {
      const base = offset === 0 ? baseOf(line) : undefined;
      if (base)
        events = (yield* read(host, logOf(host, base.threadId), { start: 0, end: base.end }, depth + 1))
          .events;
      if (!stretch.midLine || offset > stretch.start) events.push(...eventsOf(line));
      if (Math.floor(end / sliceBytes) > Math.floor(offset / sliceBytes)) yield;
      offset = end;
    }
  } catch (error) {
    throw isFailure(error) ? error : unreadable;
  }
  if (offset === 0 || (depth > 0 && offset !== stretch.end)) throw unreadable;
  return { events, offset };
}

/** An offset counts in the file that bears the id, which a thread may have left for another. */
function logOf(host: Host, threadId: string): string {
  const path = threadRows(host).byId.get(threadId)?.rolloutPath;
  if (!path?.endsWith(`-${threadId}.jsonl`)) throw new Error(threadId);
  return path;
}
