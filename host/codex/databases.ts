import { DatabaseFile } from '../core/database-file.ts';
import { stampOf, statOf } from '../core/files.ts';
import { type Host, perHost } from '../core/host.ts';
import { Database, isSqliteError } from '../core/sqlite.ts';
import { causeOf, Failure, isFailure } from '../protocol/failure.ts';
import { watchCommits } from './watch-commits.ts';

/** The host does nothing else while SQLite waits for a lock, so it waits once and then only asks again. */
const lockPatienceMs = 1500;
const lockRecheckMs = 500;

/** One of Codex's databases. There is no way to open it for writing. */
export class CodexDatabase {
  readonly #file: DatabaseFile;
  readonly #onUnlocked: () => void;
  /** Set while the database is known to be locked. */
  #recheck: NodeJS.Timeout | undefined;
  /** Set while it is read as a snapshot: how its files were then. */
  #snapshotOf: string | undefined;

  constructor(
    readonly path: string,
    onUnlocked: () => void,
  ) {
    this.#file = new DatabaseFile(path, () => this.#open());
    this.#onUnlocked = onUnlocked;
  }

  /** Gives `undefined` while Codex hasn't made the database. */
  read<T>(query: (database: Database) => T): T | undefined {
    return this.#explained(() => {
      const database = this.#file.connection();
      return database && query(database);
    });
  }

  identity(): string | undefined {
    return this.#file.identity();
  }

  /** A cache key: it changes with every commit and rebuild. */
  version(): string {
    return this.#explained(() => this.#file.version());
  }

  close(): void {
    clearInterval(this.#recheck);
    this.#file.close();
  }

  /** SQLite can't begin its log on a read-only or full disk. But with no log, the file itself holds every commit. */
  #open(): Database {
    this.#snapshotOf = undefined;
    const database = new Database(this.path, {
      readOnly: true,
      busyTimeout: this.#recheck ? 0 : lockPatienceMs,
    });
    try {
      // Opening reads nothing, so only a first question shows whether it can be read.
      database.exec(`pragma user_version; pragma busy_timeout = ${lockPatienceMs}`);
      return database;
    } catch (error) {
      database.close();
      const stamps = this.#stamps();
      if (!isSqliteError(error, 'readOnly', 'cantOpen', 'io') || statOf(`${this.path}-wal`)?.size)
        throw error;
      this.#snapshotOf = stamps;
      return new Database(this.path, { readOnly: true, immutable: true });
    }
  }

  #stamps(): string {
    return [this.path, `${this.path}-wal`]
      .map((path) => statOf(path))
      .map((stats) => stats && stampOf(stats))
      .join();
  }

  #explained<T>(operation: () => T): T {
    try {
      if (this.#snapshotOf && this.#snapshotOf !== this.#stamps()) this.#file.close();
      return operation();
    } catch (error) {
      if (!isSqliteError(error) && !isFailure(error, 'not-a-file')) throw error;
      const values = { path: this.path, cause: causeOf(error) };
      if (/no such (?:table|column)/.test(values.cause))
        throw new Failure({ code: 'schema-unknown', ...values });
      this.#file.close();
      const locked = isSqliteError(error, 'busy');
      if (locked) this.#recheck ??= setInterval(() => this.#askAgain(), lockRecheckMs).unref();
      const why = locked ? 'locked' : isSqliteError(error, 'readOnly', 'cantOpen') ? 'denied' : 'damaged';
      throw new Failure({ code: 'database-unreadable', ...values, why });
    }
  }

  /** A lock can end without a write, and so without a word from the watcher. */
  #askAgain(): void {
    try {
      this.#file.version();
    } catch (error) {
      if (isSqliteError(error, 'busy')) return;
    }
    clearInterval(this.#recheck);
    this.#recheck = undefined;
    this.#onUnlocked();
  }
}

const databases = perHost(() => new Map<string, CodexDatabase>());

/** A running host follows each database from its first use on, wherever a project's config has put it. */
export function codexDatabase(host: Host, path: string, { follow = true } = {}): CodexDatabase {
  const known = databases(host).get(path);
  if (known) return known;
  const database = new CodexDatabase(path, () => host.changed('threads'));
  databases(host).set(path, database);
  host.onClose(() => database.close());
  if (follow) watchCommits(host, database);
  return database;
}

export function isDatabaseInUse(host: Host, path: string): boolean {
  return databases(host).has(path);
}
