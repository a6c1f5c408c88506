import { join } from 'node:path';
import { unlessUnreadable } from '../core/files.ts';
import type { Host } from '../core/host.ts';
import { Database, isSqliteError, type SqlValue } from '../core/sqlite.ts';
import { journalFolder } from './folder.ts';

/** What the user decided. Each row stands alone, unlike the history, of which a part could undo wrongly. */
const decisions = ['contribute_choices', 'use_choices', 'rules', 'tombstones', 'dismissals'];

/** A lock of its own: the turn can only be awaited, and whoever has it may be about to meet the damage too. */
export function whileNobodyRepairs(host: Host, repair: () => void): void {
  const lock = new Database(join(journalFolder(host), 'repair.lock'), { busyTimeout: 10_000 });
  try {
    lock.exec('pragma journal_mode = off; begin immediate');
    repair();
  } finally {
    lock.close();
  }
}

/** Copies every table of decisions that a damaged journal still gives up whole. */
export function salvage(damagedPath: string, fresh: Database): void {
  for (const table of decisions) {
    for (const row of unlessUnreadable(() => rowsOf(damagedPath, table)) ?? []) {
      const values = Object.values(row);
      try {
        fresh.run(`insert or ignore into ${table} values (${values.map(() => '?').join()})`, ...values);
      } catch (error) {
        // A row that doesn't fit its table is part of the damage. A full disk is not.
        if (isSqliteError(error, 'full', 'io')) throw error;
      }
    }
  }
}

function rowsOf(path: string, table: string): Record<string, SqlValue>[] {
  const damaged = new Database(path, { readOnly: true, immutable: true });
  try {
    // Lets SQLite read a file that is shorter than its header says.
    damaged.exec('pragma writable_schema = on');
    return damaged.all(`select * from ${table}`);
  } finally {
    damaged.close();
  }
}
