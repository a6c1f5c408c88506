import {
  accessSync,
  closeSync,
  constants,
  fchmodSync,
  fsync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmSync,
  rmdirSync,
  type Stats,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { ifExists, statOf } from '../core/files.ts';
import { settleEach } from '../core/pool.ts';
import { errnoOf } from '../protocol/failure.ts';

/** A file of a store. */
export interface Target {
  root: string;
  file: string;
}

/** A file's next content; `null` deletes it. */
export interface Write extends Target {
  bytes: Buffer | null;
}

/** A disk takes several files in one flush, and an import has thousands. */
const flushesAtOnce = 16;

/**
 * Writes each new content beside its file. Whatever needs space or permission fails here, while the
 * store is still as it was; `publish` only renames and deletes.
 */
export async function stage(writes: Write[]): Promise<void> {
  const drafts = writes.flatMap((write) =>
    write.bytes ? { path: destinationOf(write), bytes: write.bytes } : [],
  );
  for (const folder of foldersOf(deletionsIn(writes).map(pathOf))) accessSync(folder, constants.W_OK);
  for (const folder of foldersOf(drafts.map(({ path }) => path))) mkdirSync(folder, { recursive: true });
  const results = await settleEach(drafts, flushesAtOnce, ({ path, bytes }) => writeDraft(path, bytes));
  for (const result of results) if (result.status === 'rejected') throw result.reason;
}

/** New contents go first, so that text which moves to another file is never in neither. */
export async function publish(writes: Write[]): Promise<void> {
  for (const write of writes.filter(({ bytes }) => bytes)) await replace(destinationOf(write));
  for (const write of deletionsIn(writes)) remove(pathOf(write));
  removeEmptyFolders(deletionsIn(writes));
}

/** Removes what `stage` left. A draft's name is fixed, so that one from a killed process is found. */
export function discard(targets: Target[]): void {
  for (const target of targets) remove(draftOf(destinationOf(target)));
  removeEmptyFolders(targets);
}

function deletionsIn(writes: Write[]): Write[] {
  return writes.filter(({ bytes }) => !bytes);
}

function foldersOf(paths: string[]): Set<string> {
  return new Set(paths.map((path) => dirname(path)));
}

function pathOf({ root, file }: Target): string {
  return join(root, file);
}

/** A linked file is written through its link. */
function destinationOf(target: Target): string {
  const path = pathOf(target);
  return (entryAt(path)?.isSymbolicLink() && ifExists(() => realpathSync.native(path))) || path;
}

function draftOf(path: string): string {
  return join(dirname(path), `.${basename(path)}.draft`);
}

function entryAt(path: string): Stats | undefined {
  return ifExists(() => lstatSync(path, { throwIfNoEntry: false }));
}

function remove(path: string): void {
  if (entryAt(path)) rmSync(path, { force: true });
}

async function writeDraft(path: string, bytes: Buffer): Promise<void> {
  const mode = statOf(path)?.mode;
  let fd: number | undefined;
  try {
    // Whatever has a draft's name goes: a pipe would block the write, and a link would send it elsewhere.
    remove(draftOf(path));
    fd = openSync(draftOf(path), 'wx', mode);
    if (mode !== undefined) fchmodSync(fd, mode);
    writeFileSync(fd, bytes);
    await promisify(fsync)(fd);
  } catch (error) {
    // The message should name the file that the user knows, not its draft.
    throw error instanceof Error ? Object.assign(error, { path }) : error;
  } finally {
    if (fd !== undefined) closeSync(fd);
  }
}

/** Windows refuses to replace a file while an editor or a virus scanner has it open, mostly for a moment. */
async function replace(path: string): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    try {
      return renameSync(draftOf(path), path);
    } catch (error) {
      const inUse =
        process.platform === 'win32' && ['EPERM', 'EACCES', 'EBUSY'].includes(errnoOf(error) ?? '');
      if (!inUse || attempt === 10) throw error;
      await sleep(attempt * 50);
    }
  }
}

/** The store's own folders stay: whether they exist means something to Codex. */
function removeEmptyFolders(targets: Target[]): void {
  const onePerFolder = new Map(targets.map((target) => [dirname(pathOf(target)), target]));
  for (const { root, file } of onePerFolder.values()) {
    for (let folder = dirname(file); folder.includes('/'); folder = dirname(folder)) {
      const path = join(root, folder);
      if (ifExists(() => readdirSync(path))?.length) break;
      ifExists(() => rmdirSync(path));
    }
  }
}
