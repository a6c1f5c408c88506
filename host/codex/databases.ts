import { DatabaseFile } from '../core/database-file.ts';
import { type Host, perHost } from '../core/host.ts';
import { Database, isSqliteError } from '../core/sqlite.ts';
import { causeOf, Failure } from '../protocol/failure.ts';

/** One of Codex's databases. There is no way to open it for writing. */
export class CodexDatabase {
  readonly #file: DatabaseFile;

  constructor(readonly path: string) {
    this.#file = new DatabaseFile(path, () => new Database(path, { readOnly: true }));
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
    this.#file.close();
  }

  #explained<T>(operation: () => T): T {
    try {
      return operation();
    } catch (error) {
      if (!isSqliteError(error)) throw error;
      const cause = causeOf(error);
      if (/no such (?:table|column)/.test(cause))
        throw new Failure({ code: 'schema-unknown', path: this.path, cause });
      this.close();
      throw new Failure({ code: 'database-unreadable', path: this.path, cause });
    }
  }
}

const databases = perHost(() => new Map<string, CodexDatabase>());

export function codexDatabase(host: Host, path: string): CodexDatabase {
  const known = databases(host).get(path);
  if (known) return known;
  const database = new CodexDatabase(path);
  databases(host).set(path, database);
  host.onClose(() => database.close());
  return database;
}
