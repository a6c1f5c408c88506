import { closeSync, constants, copyFileSync, openSync, renameSync, rmSync } from 'node:fs';
import { DatabaseFile } from '../core/database-file.ts';
import { ifExists } from '../core/files.ts';
import { type Host, perHost } from '../core/host.ts';
import { Database, filesOfDatabase, isSqliteError } from '../core/sqlite.ts';
import { Failure } from '../protocol/failure.ts';
import { explainJournalError, isDamage } from './errors.ts';
import { createJournalFolder, journalPath, newAsidePath } from './folder.ts';
import { salvage, whileNobodyRepairs } from './salvage.ts';
import { migrations } from './schema.ts';

/** The product's own database: choices, history and what was forgotten. The first write creates it. */
class Journal {
  readonly #host: Host;
  readonly #file: DatabaseFile;
  #writing = false;
  #writes = 0;

  constructor(host: Host) {
    const path = journalPath(host);
    this.#host = host;
    this.#file = new DatabaseFile(path, () => openMigrated(path));
    host.onClose(() => this.#file.close());
  }

  exists(): boolean {
    return this.#file.identity() !== undefined;
  }

  /** A cache key: it changes with every write, by this host or another. */
  version(): string {
    return this.#guarded(() => `${this.#file.version()}:${this.#writes}`);
  }

  /** Gives `undefined` while nothing has been recorded. */
  read<T>(query: (database: Database) => T): T | undefined {
    return this.#guarded(() => {
      const database = this.#file.connection();
      return database && query(database);
    });
  }

  /** Runs a synchronous `change` as one transaction; a write inside another joins it. */
  write<T>(change: (database: Database) => T): T {
    if (this.#writing) return change(this.#created());
    const result = this.#guarded(() => {
      const database = this.#created();
      this.#writing = true;
      try {
        return inTransaction(database, () => {
          // A later release may have moved the journal on since this one opened it.
          requireKnownVersion(database, this.#file.path);
          return change(database);
        });
      } finally {
        this.#writing = false;
      }
    });
    this.#writes++;
    this.#host.changed('journal');
    return result;
  }

  #created(): Database {
    if (!this.exists()) {
      createJournalFolder(this.#host);
      closeSync(openSync(this.#file.path, 'a', 0o600));
    }
    const database = this.#file.connection();
    if (!database) throw new Failure({ code: 'access-denied', path: this.#file.path });
    return database;
  }

  #guarded<T>(operation: () => T): T {
    if (this.#writing) return operation();
    try {
      return this.#withRepair(operation);
    } catch (error) {
      throw explainJournalError(error, this.#file.path);
    }
  }

  #withRepair<T>(operation: () => T): T {
    const identity = this.#file.identity();
    try {
      return operation();
    } catch (error) {
      // A connection that was opened while the file was read-only stays so.
      if (!isDamage(error) && !isSqliteError(error, 'readOnly')) throw error;
      this.#file.close();
      // Another host may have met the damage first, and its new journal must stay.
      if (isDamage(error)) {
        whileNobodyRepairs(this.#host, () => {
          if (identity === this.#file.identity()) this.#setAside();
        });
      }
      return operation();
    }
  }

  /**
   * The new journal is made under another name and the old one is copied. A host that still has the old file open
   * would take a transaction under this name for its own, and roll it back into that file.
   */
  #setAside(): void {
    const { path } = this.#file;
    const aside = newAsidePath(this.#host);
    const draft = `${path}.new`;
    for (const file of filesOfDatabase(draft)) rmSync(file, { force: true });
    closeSync(openSync(draft, 'wx', 0o600));
    const fresh = openMigrated(draft);
    try {
      inTransaction(fresh, () => salvage(path, fresh));
    } finally {
      fresh.close();
    }
    copyFileSync(path, aside, constants.COPYFILE_EXCL);
    ifExists(() => renameSync(`${path}-journal`, `${aside}-journal`));
    renameSync(draft, path);
    this.#host.events.emit('notice', { code: 'journal-set-aside', path: aside });
    this.#host.changed('journal');
  }
}

export const journal = perHost((host) => new Journal(host));

function openMigrated(path: string): Database {
  const database = new Database(path, { busyTimeout: 10_000 });
  try {
    // No write-ahead log: it would keep copies of erased text.
    database.exec('pragma secure_delete = on; pragma foreign_keys = on');
    if (database.pragma('user_version') !== migrations.length)
      inTransaction(database, () => migrate(database, path));
    return database;
  } catch (error) {
    database.close();
    throw error;
  }
}

function requireKnownVersion(database: Database, path: string): number {
  const version = database.pragma('user_version');
  if (version > migrations.length) throw new Failure({ code: 'journal-newer', path });
  return version;
}

function migrate(database: Database, path: string): void {
  for (const step of migrations.slice(requireKnownVersion(database, path))) database.exec(step);
  database.exec(`pragma user_version = ${migrations.length}`);
}

function inTransaction<T>(database: Database, change: () => T): T {
  database.exec('begin immediate');
  try {
    const result = change();
    database.exec('commit');
    return result;
  } catch (error) {
    // After a full disk or an I/O error, SQLite has rolled back by itself.
    database.attempt('rollback');
    throw error;
  }
}
