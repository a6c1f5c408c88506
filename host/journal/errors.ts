import { isSqliteError } from '../core/sqlite.ts';
import { Failure } from '../protocol/failure.ts';

/** Turns what SQLite says of a file of ours into a cause that the user can act on. */
export function explainJournalError(error: unknown, path: string): unknown {
  if (isSqliteError(error, 'full')) return new Failure({ code: 'disk-full', path });
  if (isSqliteError(error, 'readOnly', 'cantOpen')) return new Failure({ code: 'access-denied', path });
  if (isSqliteError(error, 'busy')) return new Failure({ code: 'journal-busy' });
  return error;
}
