// A receipt lets a later host tell a client what became of a write whose answer was lost. It is an SQLite file, for the
// sake of its lock: the writer holds that until the outcome is in, and the system frees it if the writer dies.
import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ifExists, statOf } from '../core/files.ts';
import type { Host } from '../core/host.ts';
import { Database, isSqliteError } from '../core/sqlite.ts';
import { explainJournalError } from '../journal/errors.ts';
import { createJournalFolder, journalFolder } from '../journal/folder.ts';
import { Failure, reasonOf } from '../protocol/failure.ts';
import type { Outcome } from '../protocol/hosts.ts';

const keptMs = 30 * 24 * 3_600_000;
const pollMs = 100;

/** Runs a write at most once, and not at all if its client was already told that it wasn't done. */
export async function withReceipt(host: Host, id: string, write: () => Promise<unknown>): Promise<unknown> {
  const receipt = open(host, id);
  try {
    if (!claim(receipt, { kind: 'interrupted' })) throw new Failure({ code: 'write-not-done' });
  } catch (error) {
    receipt.close();
    throw explainJournalError(error, folderOf(host));
  }
  try {
    const result = await write();
    record(receipt, { kind: 'done', result });
    return result;
  } catch (error) {
    const reason = reasonOf(error);
    record(receipt, reason.code === 'cancelled' ? { kind: 'not-done' } : { kind: 'failed', reason });
    throw error;
  } finally {
    receipt.close();
  }
}

/** A write that hasn't begun is barred here, since the old link may still deliver it. */
export async function readBack(host: Host, id: string, signal: AbortSignal): Promise<Outcome> {
  for (;;) {
    const receipt = open(host, id);
    try {
      claim(receipt, { kind: 'not-done' });
      return JSON.parse(
        receipt.get<{ outcome: string }>('select outcome from receipt')?.outcome ?? '',
      ) as Outcome;
    } catch (error) {
      if (!isSqliteError(error, 'busy')) throw explainJournalError(error, folderOf(host));
    } finally {
      receipt.close();
    }
    await sleep(pollMs, undefined, { signal });
  }
}

/** Also removes those whose client never came back. */
export function discardReceipt(host: Host, id: string): void {
  const folder = folderOf(host);
  for (const name of ifExists(() => readdirSync(folder)) ?? []) {
    const age = Date.now() - (statOf(join(folder, name))?.mtimeMs ?? 0);
    if (name === id || age > keptMs) rmSync(join(folder, name), { force: true });
  }
}

function folderOf(host: Host): string {
  return join(journalFolder(host), 'receipts');
}

function open(host: Host, id: string): Database {
  try {
    createJournalFolder(host);
    mkdirSync(folderOf(host), { recursive: true });
    return new Database(join(folderOf(host), id), { busyTimeout: 0 });
  } catch (error) {
    throw explainJournalError(error, folderOf(host));
  }
}

/** Only the first to ask gets a receipt. Its lock then lasts until it is closed. */
function claim(receipt: Database, outcome: Outcome): boolean {
  receipt.exec('pragma locking_mode = exclusive; begin exclusive');
  receipt.exec('create table if not exists receipt (id integer primary key, outcome text)');
  const { changes } = receipt.run('insert or ignore into receipt values (1, ?)', JSON.stringify(outcome));
  receipt.exec('commit');
  return changes > 0;
}

function record(receipt: Database, outcome: Outcome): void {
  try {
    receipt.run('update receipt set outcome = ?', JSON.stringify(outcome));
  } catch (error) {
    // The answer itself may still arrive, and must not be spoilt.
    console.error(error);
  }
}
