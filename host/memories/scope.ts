import type { StorePaths, Stores } from '../codex/stores.ts';
import type { Host } from '../core/host.ts';
import type { StoreVersion } from '../protocol/core.ts';
import { type KnownSecrets, knownSecrets } from '../secrets/known.ts';
import { type Snapshot, snapshotOf } from './file-cache.ts';

/** One store, as one request sees it. */
export interface Scope {
  host: Host;
  stores: Stores;
  store: StorePaths;
  snapshot: Snapshot;
  known: KnownSecrets;
}

/** Without a version, the active store. */
export function scopeOf(host: Host, stores: Stores, version?: StoreVersion): Scope {
  const store = stores.all.find((candidate) => candidate.version === version) ?? stores.active;
  return { host, stores, store, snapshot: snapshotOf(host, store), known: knownSecrets(host) };
}
