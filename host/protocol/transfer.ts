import * as v from 'valibot';
import { type ChangeResult, wait } from './changes.ts';
import type { StoreVersion } from './core.ts';
import { Failure } from './failure.ts';
import type { Message } from './messages.ts';
import { read, write } from './request.ts';

export const archiveLimits = { packedMegabytes: 32, megabytes: 128, fileMegabytes: 16, files: 20_000 };

/** Each face saves an archive for its owner alone. */
export const archiveMode = 0o600;

/** Each face asks this before it reads a file, and the host again when the bytes arrive. */
export function checkArchiveSize(bytes: number): void {
  if (bytes > archiveLimits.packedMegabytes * 2 ** 20) throw archiveTooLarge();
}

export function archiveTooLarge(): Failure {
  return new Failure({ code: 'too-large', archive: archiveLimits });
}

export interface ResetPreview {
  stores: { version: StoreVersion; root: string; files: number }[];
  /** The threads that stop contributing, so that Codex does not learn it all again. */
  threads: string[];
}

export interface Exported {
  format: number;
  /** The paths in the archive. */
  files: string[];
  notices: Message[];
}

export interface ProposedFact {
  text: string;
  /** The user once had these words forgotten, so they start unticked. */
  forgotten: boolean;
}

export const transferRequests = {
  'memories/resetPreview': read({}).returns<ResetPreview>(),
  'memories/reset': write({ wait }).returns<ChangeResult>(),
  /** An archive travels in base64, since the file is on the client's machine. */
  'memories/export': read({}).returns<Exported & { archive: string }>(),
  'memories/import': write(
    { archive: v.string(), name: v.string(), wait },
    { steers: true },
  ).returns<ChangeResult>(),
  /** Spends one turn of the user's quota, and saves nothing. */
  'memories/proposeFacts': read({ threadId: v.string() }, { steers: true }).returns<{
    facts: ProposedFact[];
    notices: Message[];
  }>(),
  'memories/rememberFacts': write(
    { texts: v.pipe(v.array(v.string()), v.minLength(1), v.maxLength(100)), wait },
    { steers: true },
  ).returns<ChangeResult>(),
};
