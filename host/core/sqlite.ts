import type * as Driver from '@photostructure/sqlite';
import { Failure } from '../protocol/failure.ts';

export type SqlValue = string | number | bigint | Uint8Array | null;

/** A connection whose statements are prepared once. Values are always bound, never spliced in. */
export class Database {
  readonly #connection: Driver.DatabaseSyncInstance;
  readonly #statements = new Map<string, Driver.StatementSyncInstance>();

  constructor(path: string, { readOnly = false, busyTimeout = 3000 } = {}) {
    this.#connection = new (driver().DatabaseSync)(path, { readOnly });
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

  close(): void {
    this.#connection.close();
  }

  #prepare(sql: string): Driver.StatementSyncInstance {
    const statement = this.#statements.get(sql) ?? this.#connection.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }
}

const resultCodes = {
  error: 1,
  busy: 5,
  readOnly: 8,
  io: 10,
  corrupt: 11,
  full: 13,
  cantOpen: 14,
  notADatabase: 26,
};

/** Whether SQLite threw this, and if kinds are given, for one of those reasons. */
export function isSqliteError(error: unknown, ...kinds: (keyof typeof resultCodes)[]): boolean {
  if (!(error instanceof Error && 'errcode' in error)) return false;
  const primaryCode = Number(error.errcode) & 0xff;
  return kinds.length === 0 || kinds.some((kind) => resultCodes[kind] === primaryCode);
}

function driver(): typeof Driver {
  try {
    return (process.getBuiltinModule('node:sqlite') ?? require('@photostructure/sqlite')) as typeof Driver;
  } catch {
    throw new Failure({ code: 'sqlite-missing', version: process.versions.node });
  }
}
