import { join } from 'node:path';
import { statOf } from '../core/files.ts';
import type { Host } from '../core/host.ts';
import { isFailure } from '../protocol/failure.ts';
import type { StorePaths } from './stores.ts';
import { extractions } from './thread-jobs.ts';

const leaseMs = 3_600_000;
/** A consolidation renews its lease every 90 seconds. One that has not for this long was killed. */
const silenceMs = 120_000;

/** Whether Codex's database shows a consolidation of this store that is still alive. */
export function isConsolidating(host: Host, store: StorePaths): boolean {
  try {
    const job = extractions(host, store).consolidation;
    return job?.status === 'running' && (job.leaseUntil ?? 0) - leaseMs > Date.now() - silenceMs;
  } catch (error) {
    if (isFailure(error, 'database-unreadable', 'schema-unknown')) return false;
    throw error;
  }
}

/** Codex 0.153 takes no lock, so only its job tells. A Codex that does also leaves `.codex-baseline/` in the store. */
export function isConsolidatingUnlocked(host: Host, store: StorePaths): boolean {
  return (
    store.version === 'v1' && !statOf(join(store.root, '.codex-baseline')) && isConsolidating(host, store)
  );
}
