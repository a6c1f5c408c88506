import { baselineOf, gitHashOf } from '../codex/baseline.ts';
import type { StoreFile } from '../codex/store-files.ts';
import { ifExists } from '../core/files.ts';
import { cachedBy, type Snapshot } from './file-cache.ts';
import { consolidatedPassages } from './passages.ts';
import type { Scope } from './scope.ts';
import { consolidationOf } from './sources.ts';

const hashOf = cachedBy((_host, entry: StoreFile) =>
  entry.problem ? undefined : ifExists(() => gitHashOf(entry.bytes())),
);

const citedFiles = cachedBy(
  (host, snapshot: Snapshot) =>
    new Set(consolidatedPassages(host, snapshot).flatMap(({ evidence }) => evidence)),
);

/** Tells whether a file is an input that no consolidation has taken in yet. */
export function waitingIn(scope: Scope): (entry: StoreFile) => boolean {
  const { host, snapshot } = scope;
  // Codex 0.153 puts the files that it first finds into the baseline, before any consolidation has read them.
  const job = consolidationOf(scope);
  const neverSucceeded = job !== undefined && job.status !== 'done' && !job.doneUpTo;
  const baseline = neverSucceeded ? new Map<string, string>() : baselineOf(host, snapshot.store);
  return (entry) => {
    if (entry.role === 'note') return baseline.get(entry.file) !== hashOf(host, entry);
    return (
      entry.role === 'evidence' && !baseline.has(entry.file) && !citedFiles(host, snapshot).has(entry.file)
    );
  };
}
