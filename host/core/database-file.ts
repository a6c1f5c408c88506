import { identityOf, statOf } from './files.ts';
import type { Database } from './sqlite.ts';

/** Holds a connection to whichever file is at a path now: databases get deleted and rebuilt. */
export class DatabaseFile {
  readonly #open: () => Database;
  #held: { database: Database; identity: string } | undefined;
  #openings = 0;

  constructor(
    readonly path: string,
    open: () => Database,
  ) {
    this.#open = open;
  }

  /** Tells this file from a rebuilt one; undefined while there is none. */
  identity(): string | undefined {
    const stats = statOf(this.path);
    return stats?.isFile() ? identityOf(stats) : undefined;
  }

  connection(): Database | undefined {
    const identity = this.identity();
    if (this.#held?.identity !== identity) this.close();
    if (identity !== undefined && !this.#held) {
      this.#held = { database: this.#open(), identity };
      this.#openings++;
    }
    return this.#held?.database;
  }

  /** Differs from its last value when another connection has committed, or the file was replaced. */
  version(): string {
    const dataVersion = this.connection()?.pragma('data_version');
    return `${this.#openings}:${dataVersion}`;
  }

  close(): void {
    this.#held?.database.close();
    this.#held = undefined;
  }
}
