import { isSqliteError } from '../core/sqlite.ts';
import { errnoOf, Failure } from '../protocol/failure.ts';

/** Turns what SQLite says of a file of ours into a cause that the user can act on. */
export function explainJournalError(error: unknown, path: string): unknown {
  if (isSqliteError(error, 'full')) return new Failure({ code: 'disk-full', path });
  if (isSqliteError(error, 'readOnly', 'cantOpen', 'io')) return new Failure({ code: 'access-denied', path });
  // Windows won't replace a journal that another host has open.
  const isInUse = process.platform === 'win32' && ['EBUSY', 'EPERM'].includes(errnoOf(error) ?? '');
  if (isInUse || isSqliteError(error, 'busy')) return new Failure({ code: 'journal-busy' });
  return error;
}

/** SQLite doesn't check the bytes of a kept file, so damage there shows only when they are unpacked. */
export function isDamage(error: unknown): boolean {
  return (
    isSqliteError(error, 'corrupt', 'notADatabase') ||
    ['Z_DATA_ERROR', 'Z_BUF_ERROR'].includes(errnoOf(error) ?? '')
  );
}
