import { pathToFileURL } from 'node:url';
import type * as Driver from '@photostructure/sqlite';
import { causeOf, errnoOf, Failure } from '../protocol/failure.ts';
import { requireOrdinary } from './files.ts';

export type SqlValue = string | number | bigint | Uint8Array | null;

/** A connection whose statements are prepared once. Values are always bound, never spliced in. */
export class Database {
  readonly #connection: Driver.DatabaseSyncInstance;
  readonly #statements = new Map<string, Driver.StatementSyncInstance>();

  /** `immutable` takes no lock and ignores the log, so it is only for a file that nobody writes. */
  constructor(path: string, { readOnly = false, immutable = false, busyTimeout = 3000 } = {}) {
    for (const file of filesOfDatabase(path)) requireOrdinary(file);
    const location = immutable ? `${pathToFileURL(path).href}?immutable=1` : path;
    this.#connection = new (driver().DatabaseSync)(location, { readOnly });
    this.exec(`pragma busy_timeout = ${busyTimeout}`);
  }

  exec(sql: string): void {
    this.#connection.exec(sql);
  }

  all<Row>(sql: string, ...values: SqlValue[]): Row[] {
    return this.#prepare(sql).all(...values) as Row[];
  }

  get<Row>(sql: string, ...values: SqlValue[]): Row | undefined {
    return this.#prepare(sql).get(...values) as Row | undefined;
  }

  run(sql: string, ...values: SqlValue[]): { changes: number | bigint; lastInsertRowid: number | bigint } {
    return this.#prepare(sql).run(...values);
  }

  pragma(name: 'data_version' | 'user_version'): number {
    return this.get<Record<string, number>>(`pragma ${name}`)?.[name] ?? 0;
  }

  /** The driver for Node 20 keeps the file open until its statements are collected, so its locks are given up first. */
  close(): void {
    if (this.#statements.size > 0) {
      this.attempt('rollback');
      this.attempt('pragma busy_timeout = 0; pragma locking_mode = normal; pragma user_version');
    }
    this.#statements.clear();
    this.#connection.close();
  }

  /** For tidying up, where a failure leaves nothing to do. */
  attempt(sql: string): void {
    try {
      this.exec(sql);
    } catch (error) {
      if (!isSqliteError(error)) throw error;
    }
  }

  #prepare(sql: string): Driver.StatementSyncInstance {
    const statement = this.#statements.get(sql) ?? this.#connection.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }
}

/** A database and what SQLite may keep beside it. */
export function filesOfDatabase(path: string): string[] {
  return ['', '-journal', '-wal', '-shm'].map((suffix) => path + suffix);
}

/** By SQLite's words, since the driver for Node 20 leaves the result code off some errors. */
const causes = {
  busy: /database is locked|locking protocol/,
  readOnly: /attempt to write a readonly database/,
  io: /disk I\/O error/,
  corrupt: /malformed database schema|disk image is malformed|unsupported file format/,
  full: /database or disk is full/,
  cantOpen: /unable to open database file/,
  notADatabase: /file is not a database/,
};

/** Whether SQLite threw this, and if kinds are given, for one of those reasons. */
export function isSqliteError(error: unknown, ...kinds: (keyof typeof causes)[]): boolean {
  if (errnoOf(error) !== 'ERR_SQLITE_ERROR') return false;
  return kinds.length === 0 || kinds.some((kind) => causes[kind].test(causeOf(error)));
}

function driver(): typeof Driver {
  try {
    return (process.getBuiltinModule('node:sqlite') ?? require('@photostructure/sqlite')) as typeof Driver;
  } catch {
    throw new Failure({ code: 'sqlite-missing', version: process.versions.node });
  }
}
