import type { Host } from '../core/host.ts';
import type { Database } from '../core/sqlite.ts';
import { journal } from './journal.ts';

/** A forgotten line. It outlives the history of the change that removed it. */
export interface Tombstone {
  hash: string;
  /** The same for all wordings of one fact. */
  fact: string;
}

export function tombstones(host: Host): Tombstone[] {
  return journal(host).read((database) => database.all<Tombstone>('select hash, fact from tombstones')) ?? [];
}

export function bury(database: Database, lines: Tombstone[]): void {
  for (const { hash, fact } of lines)
    database.run('insert or ignore into tombstones values (?, ?)', hash, fact);
}

export function lift(database: Database, lines: Tombstone[]): void {
  for (const { hash } of lines) database.run('delete from tombstones where hash = ?', hash);
}
