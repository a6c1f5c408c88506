import { legacyExtensionsFolder, type StoreFile, storeFiles } from '../codex/store-files.ts';
import { storesOf } from '../codex/stores.ts';
import type { Host } from '../core/host.ts';

/** Chronicle's screen summaries in older homes, which keep them beside the stores. */
export function olderChronicleFiles(host: Host): StoreFile[] {
  const files = storeFiles(host, { root: legacyExtensionsFolder(host) });
  return files.filter(({ file }) => /^(?:chronicle|skysight)\/(?!instructions\.md$)/.test(file));
}

/** How many screen summaries the home holds, wherever they are, and the one written last. */
export function chronicleOf(host: Host, cwd: string): { count: number; newest: StoreFile | undefined } {
  const stored = storesOf(host, cwd).all.flatMap((store) => storeFiles(host, store));
  const files = [...stored.filter(({ role }) => role === 'chronicle'), ...olderChronicleFiles(host)];
  return { count: files.length, newest: files.toSorted((a, b) => b.modifiedAt - a.modifiedAt)[0] };
}
