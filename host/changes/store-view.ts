import { join, posix } from 'node:path';
import { type StoreFile, storeFiles } from '../codex/store-files.ts';
import { type StorePaths, storesOf } from '../codex/stores.ts';
import { stampOf, statOf } from '../core/files.ts';
import type { Call } from '../core/handlers.ts';
import type { Host } from '../core/host.ts';
import type { StoreVersion } from '../protocol/core.ts';
import { Failure } from '../protocol/failure.ts';

/** A store as it is at one moment; under Codex's lock, as it stays. */
export interface StoreView extends StorePaths {
  files: readonly StoreFile[];
  /** `null` if there is no such file. Throws for one that cannot be read, so that it is never overwritten. */
  read(file: string): Buffer | null;
  /** Throws `memory-file-changed` if the file was changed, created or deleted since that moment. */
  requireUnchanged(file: string): void;
}

/** The active store first. */
export type StoreViews = [StoreView, ...StoreView[]];

/** The stores that a change may touch: the active one, and the other if it exists. */
export function changeableStores(host: Host, cwd: string): [StorePaths, ...StorePaths[]] {
  const { active, all } = storesOf(host, cwd);
  return [active, ...all.filter((store) => store !== active && statOf(store.root))];
}

export function viewStores(
  host: Host,
  [active, ...others]: [StorePaths, ...StorePaths[]],
  fresh: boolean,
): StoreViews {
  const view = (store: StorePaths): StoreView => viewOf(store, storeFiles(host, store, { fresh }));
  return [view(active), ...others.map(view)];
}

/** For a preview, which takes no lock. */
export function lookAtStores({ host, cwd }: Pick<Call, 'host' | 'cwd'>, { fresh = false } = {}): StoreViews {
  return viewStores(host, changeableStores(host, cwd), fresh);
}

export function viewFor(views: StoreView[], version: StoreVersion): StoreView | undefined {
  return views.find((view) => view.version === version);
}

function viewOf(store: StorePaths, files: readonly StoreFile[]): StoreView {
  const byName = new Map(files.map((entry) => [entry.file, entry]));
  const contents = new Map<string, Buffer>();
  const requireUnchanged = (file: string): void => {
    const stats = statOf(join(store.root, file));
    const [entry, known] = [byName.get(file), contents.get(file)];
    if ((stats && stampOf(stats)) === entry?.stamp) return;
    // Codex 0.153 takes no lock, and writes every recap again as it was.
    const isRewritten =
      known && stats?.isFile() && stats.size === known.length && entry?.bytes().equals(known);
    if (!isRewritten) throw new Failure({ code: 'memory-file-changed', file });
  };
  const read = (file: string): Buffer | null => {
    const known = contents.get(file);
    if (known) return known;
    if (file.split(/[/\\]/).some((name) => ['', '.', '..', '.git'].includes(name))) {
      throw new Failure({ code: 'bad-request', cause: file });
    }
    for (let folder = posix.dirname(file); folder !== '.'; folder = posix.dirname(folder)) {
      const obstacle = byName.get(folder);
      if (obstacle) throw new Failure(obstacle.problem ?? { code: 'bad-request', cause: file });
    }
    const entry = byName.get(file);
    if (!entry) return null;
    const bytes = entry.bytes();
    // An editor takes no lock, and offsets that were worked out before it saved would cut the wrong bytes.
    requireUnchanged(file);
    contents.set(file, bytes);
    return bytes;
  };
  return { ...store, files, read, requireUnchanged };
}
