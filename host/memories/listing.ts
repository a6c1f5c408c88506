import type { StoreFile } from '../codex/store-files.ts';
import type { Listing } from '../protocol/memories.ts';
import type { Message } from '../protocol/messages.ts';
import { entriesIn } from './entries.ts';
import type { Passage } from './parse.ts';
import { documentOf, passagesIn } from './passages.ts';
import type { Scope } from './scope.ts';
import { sourceThreadsOf } from './sources.ts';
import { waitingIn } from './waiting.ts';

/** The entries of these files that `keep` accepts, with what is known of their sources. */
export function listingOf(
  scope: Scope,
  files: readonly StoreFile[],
  keep?: (passage: Passage) => boolean,
): Listing {
  const { snapshot } = scope;
  const waits = waitingIn(scope);
  const memories = files.flatMap((file) => entriesIn(scope, file, keep, waits(file)));
  const cited = new Set(memories.flatMap(({ evidence }) => evidence));
  return {
    memories,
    threads: sourceThreadsOf(scope, new Set(memories.flatMap(({ threadIds }) => threadIds))),
    missing: [...cited].filter((file) => !snapshot.byName.has(file)),
    problems: problemsOf(scope, files),
  };
}

export function problemsOf({ host, store }: Scope, files: readonly StoreFile[]): Message[] {
  return files.flatMap((file) => file.problem ?? documentOf(host, file, store.version).problems);
}

/** Each memory once: without Codex's working files, and without the recaps that `MEMORY.md` sums up. */
export function mainFilesOf({ host, snapshot }: Scope): StoreFile[] {
  const durable = snapshot.files.filter(({ role }) => role === 'durable');
  const summedUp = new Set(
    durable.flatMap((file) => passagesIn(host, snapshot, file).flatMap(({ evidence }) => evidence)),
  );
  return snapshot.files.filter(({ role, file }) =>
    role === 'evidence' ? !summedUp.has(file) : !['recent', 'instructions', 'leftover'].includes(role),
  );
}
