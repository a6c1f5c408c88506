import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, constants, openSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Call } from '../core/handlers.ts';
import { Failure, causeOf, errnoOf } from '../protocol/failure.ts';
import { isConsolidatingUnlocked } from './consolidating.ts';
import type { StorePaths } from './stores.ts';

/** libuv's `UV_FS_O_EXLOCK`, which Node passes on without naming it. */
const exclusiveOpen: Partial<Record<NodeJS.Platform, number>> = {
  darwin: 0x20 | constants.O_NONBLOCK,
  win32: 0x1000_0000,
};

/** A wait this short is another host's change, not a consolidation, and is not worth a message. */
const quietWaitMs = 400;
const longestPauseMs = 250;

/**
 * Runs `work` while Codex cannot consolidate any of `stores`. The locks belong to files that this
 * process has open, so they end with it, however it ends.
 */
export async function withStoreLocks<T>(
  call: Call,
  stores: StorePaths[],
  patienceMs: number,
  work: () => Promise<T>,
): Promise<T> {
  const held = await waitForLocks(call, stores, patienceMs);
  try {
    return await work();
  } finally {
    for (const fd of held) closeSync(fd);
  }
}

async function waitForLocks(call: Call, stores: StorePaths[], patienceMs: number): Promise<number[]> {
  const paths = stores.map((store) => store.lock).toSorted();
  const start = performance.now();
  let announced = false;
  for (let pause = 5; ; pause = Math.min(pause * 2, longestPauseMs)) {
    call.signal.throwIfAborted();
    const held = stores.some((store) => isConsolidatingUnlocked(call.host, store))
      ? undefined
      : await tryAll(paths);
    if (held) return held;
    const waited = performance.now() - start;
    if (waited >= patienceMs) throw new Failure({ code: 'store-busy' });
    if (waited >= quietWaitMs && !announced) {
      announced = true;
      call.progress({ code: 'waiting-for-consolidation' });
    }
    await sleep(pause, undefined, { signal: call.signal });
  }
}

/** All or none: holding one store while we wait for the other would make Codex skip consolidations. */
async function tryAll(paths: string[]): Promise<number[] | undefined> {
  const held: number[] = [];
  try {
    for (const path of paths) {
      const fd = await tryLock(path);
      if (fd === undefined) return undefined;
      held.push(fd);
    }
    return held;
  } finally {
    if (held.length < paths.length) for (const fd of held) closeSync(fd);
  }
}

async function tryLock(path: string): Promise<number | undefined> {
  const flags = constants.O_RDWR | constants.O_CREAT;
  const exclusive = exclusiveOpen[process.platform];
  if (exclusive !== undefined) return openExclusively(path, flags | exclusive);
  const fd = openSync(path, flags);
  let locked = false;
  try {
    locked = await flock(fd);
    return locked ? fd : undefined;
  } finally {
    if (!locked) closeSync(fd);
  }
}

function openExclusively(path: string, flags: number): number | undefined {
  try {
    return openSync(path, flags);
  } catch (error) {
    if (['EAGAIN', 'EBUSY'].includes(errnoOf(error) ?? '')) return undefined;
    throw error;
  }
}

/** Node has no flock. flock(1) takes it on a descriptor that it shares with us, and we keep it after its exit. */
async function flock(fd: number): Promise<boolean> {
  const child = spawn('flock', ['-n', '3'], { stdio: ['ignore', 'ignore', 'ignore', fd] });
  await once(child, 'exit').catch((error: unknown) => {
    throw new Failure({ code: 'lock-unavailable', cause: causeOf(error) });
  });
  if (child.exitCode === 0 || child.exitCode === 1) return child.exitCode === 0;
  throw new Failure({ code: 'lock-unavailable', cause: `flock: ${child.exitCode ?? child.signalCode}` });
}
