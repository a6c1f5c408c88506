import { type StoreFile, storeFiles } from '../codex/store-files.ts';
import { type Host, perHost } from '../core/host.ts';
import type { Store } from '../protocol/core.ts';
import type { FileRole } from '../protocol/folder.ts';

/** Computes a value once for each version of its key, which is a file or a store's list of files. */
export function cachedBy<Key extends object, Args extends unknown[], Value>(
  compute: (host: Host, key: Key, ...args: Args) => Value,
): (host: Host, key: Key, ...args: Args) => Value {
  const caches = perHost(() => new WeakMap<Key, { value: Value }>());
  return (host, key, ...args) => {
    const known = caches(host).get(key) ?? { value: compute(host, key, ...args) };
    caches(host).set(key, known);
    return known.value;
  };
}

/** The files of a store at one moment. The object stays the same until one of them changes. */
export interface Snapshot {
  store: Store;
  /** What Codex reads first comes first. */
  files: readonly StoreFile[];
  byName: ReadonlyMap<string, StoreFile>;
}

const order: readonly FileRole[] = [
  'summary',
  'durable',
  'note',
  'skill',
  'chronicle',
  'resource',
  'unloaded',
  'evidence',
  'recent',
  'instructions',
  'leftover',
];

const snapshotFrom = cachedBy((_host, files: readonly StoreFile[], store: Store): Snapshot => ({
  store,
  files: files.toSorted((a, b) => order.indexOf(a.role) - order.indexOf(b.role)),
  byName: new Map(files.map((entry) => [entry.file, entry])),
}));

export function snapshotOf(host: Host, store: Store, options?: { fresh?: boolean }): Snapshot {
  return snapshotFrom(host, storeFiles(host, store, options), store);
}
