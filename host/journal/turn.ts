import { AsyncLocalStorage } from 'node:async_hooks';
import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Host, perHost } from '../core/host.ts';
import { Database, isSqliteError } from '../core/sqlite.ts';
import { explainJournalError, isDamage } from './errors.ts';
import { createJournalFolder } from './folder.ts';

const patienceMs = 120_000;
const longestPauseMs = 100;
const turnOfCaller = perHost(() => new AsyncLocalStorage<{ held: boolean }>());

/**
 * Runs `work` while no other request or host changes this home. Work that already has the turn keeps it.
 * The turn is SQLite's write lock on an empty file, which the system frees if this process dies.
 */
export async function takeTurn<T>(host: Host, work: () => T | Promise<T>, signal?: AbortSignal): Promise<T> {
  if (turnOfCaller(host).getStore()?.held) return work();
  const lock = await acquire(join(createJournalFolder(host), 'turn.lock'), signal);
  const turn = { held: true };
  try {
    return await turnOfCaller(host).run(turn, work);
  } finally {
    turn.held = false;
    lock.close();
  }
}

async function acquire(path: string, signal: AbortSignal | undefined): Promise<Database> {
  const deadline = Date.now() + patienceMs;
  for (let pause = 10; ; pause = Math.min(pause + 2, longestPauseMs)) {
    let lock: Database | undefined;
    try {
      lock = new Database(path, { busyTimeout: 0 });
      lock.exec('pragma journal_mode = off; begin immediate');
      return lock;
    } catch (error) {
      lock?.close();
      const canPass = isDamage(error) || isSqliteError(error, 'busy');
      if (!canPass || Date.now() > deadline) throw explainJournalError(error, path);
      if (isDamage(error)) truncateSync(path);
    }
    await sleep(pause * (0.5 + Math.random()), undefined, { signal });
  }
}
