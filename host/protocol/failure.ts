import { type Message, say } from './messages.ts';

/** An expected failure. It travels as a code and values, and is worded where it is shown. */
export class Failure extends Error {
  constructor(readonly reason: Message) {
    super(say(reason));
  }
}

export function isFailure(error: unknown, ...codes: Message['code'][]): error is Failure {
  return error instanceof Failure && (codes.length === 0 || codes.includes(error.reason.code));
}

export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The code of a failed system call, such as `ENOENT`. */
export function errnoOf(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error ? String(error.code) : undefined;
}

/** What to tell the user about anything that was thrown. */
export function reasonOf(error: unknown): Message {
  if (error instanceof Failure) return error.reason;
  const path = error instanceof Error && 'path' in error ? String(error.path) : causeOf(error);
  switch (errnoOf(error)) {
    case 'ENOSPC':
    case 'EDQUOT':
      return { code: 'disk-full', path };
    case 'EACCES':
    case 'EPERM':
    case 'EROFS':
      return { code: 'access-denied', path };
    default:
      return error instanceof Error && error.name === 'AbortError'
        ? { code: 'cancelled' }
        : { code: 'internal', cause: causeOf(error) };
  }
}
