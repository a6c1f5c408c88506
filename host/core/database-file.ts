import { identityOf, statOf } from './files.ts';
import type { Database } from './sqlite.ts';

/** Windows lets nobody move or delete a database that is open, as Codex must to rebuild a damaged one. */
const idleMsOnWindows = 2000;

/** Holds a connection to whichever file is at a path now: databases get deleted and rebuilt. */
export class DatabaseFile {
  readonly #open: () => Database;
  #held: { database: Database; identity: string; idle?: NodeJS.Timeout } | undefined;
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
    return stats && identityOf(stats);
  }

  connection(): Database | undefined {
    const identity = this.identity();
    if (this.#held?.identity !== identity) this.close();
    if (identity === undefined) return undefined;
    if (!this.#held) {
      this.#held = { database: this.#open(), identity };
      this.#openings++;
      if (process.platform === 'win32')
        this.#held.idle = setTimeout(() => this.close(), idleMsOnWindows).unref();
    }
    this.#held.idle?.refresh();
    return this.#held.database;
  }

  /** Differs from its last value when another connection has committed, or the file was opened anew. */
  version(): string {
    const dataVersion = this.connection()?.pragma('data_version');
    return `${this.#openings}:${dataVersion}`;
  }

  close(): void {
    clearTimeout(this.#held?.idle);
    this.#held?.database.close();
    this.#held = undefined;
  }
}
