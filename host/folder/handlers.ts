import { legacyExtensionsFolder, type StoreFile, storeFiles } from '../codex/store-files.ts';
import { storesOf } from '../codex/stores.ts';
import type { Call, Handlers } from '../core/handlers.ts';
import { Failure } from '../protocol/failure.ts';
import { type FolderName, folderNames, type folderRequests } from '../protocol/folder.ts';
import { scanAhead } from '../secrets/known.ts';
import { entryAt, treeOf } from './tree.ts';

// A path from a client is only ever looked up in the folder's listing, so no path can lead out of it.
export const handlers: Handlers<typeof folderRequests> = {
  'memories/folders': async (_params, call) => {
    // For the secrets in names.
    await scanAhead(call.host, call.signal);
    const active = storesOf(call.host, call.cwd).active.version;
    const folders = folderNames
      .map((name) => ({
        name,
        root: rootOf(call, name),
        active: name === active,
        children: treeOf(filesOf(call, name), name).children,
      }))
      .filter((folder) => folder.active || folder.children.length > 0);
    return { folders: folders.toSorted((a, b) => Number(b.active) - Number(a.active)) };
  },

  'memories/stat': ({ folder, file }, call) =>
    entryAt(treeOf(filesOf(call, folder), folder), file) ?? notFound(file),

  'memories/readFile': ({ folder, file }, call) => {
    const found =
      filesOf(call, folder, { fresh: true }).find((entry) => entry.file === file) ?? notFound(file);
    return { base64: found.bytes().toString('base64') };
  },
};

function rootOf({ host, cwd }: Call, name: FolderName): string {
  return (
    storesOf(host, cwd).all.find((store) => store.version === name)?.root ?? legacyExtensionsFolder(host)
  );
}

function filesOf(call: Call, name: FolderName, options?: { fresh: boolean }): readonly StoreFile[] {
  return storeFiles(call.host, { root: rootOf(call, name) }, options);
}

function notFound(file: string): never {
  throw new Failure({ code: 'file-not-found', file });
}
