import {
  accessSync,
  closeSync,
  constants,
  fchmodSync,
  fsyncSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  realpathSync,
  rmSync,
  rmdirSync,
  writeFileSync,
} from 'node:fs';
import { rename } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ifExists, statOf } from '../core/files.ts';
import { errnoOf } from '../protocol/failure.ts';

/** A file's next content; `null` deletes it. */
export interface Write {
  root: string;
  file: string;
  bytes: Buffer | null;
}

/**
 * Writes each new content beside its file. Whatever needs space or permission fails here, while the
 * store is still as it was; `publish` only renames and deletes.
 */
export function stage(writes: Write[]): void {
  for (const write of writes) {
    if (write.bytes) writeDraft(destinationOf(write), write.bytes);
    else accessSync(dirname(join(write.root, write.file)), constants.W_OK);
  }
}

/** New contents go first, so that text which moves to another file is never in neither. */
export async function publish(writes: Write[]): Promise<void> {
  for (const write of writes.filter(({ bytes }) => bytes)) await replace(destinationOf(write));
  for (const write of writes.filter(({ bytes }) => !bytes)) {
    rmSync(join(write.root, write.file), { force: true });
    removeEmptyFolders(write);
  }
}

/** Removes what `stage` left. A draft's name is fixed, so that one from a killed process is found. */
export function discard(writes: Omit<Write, 'bytes'>[]): void {
  for (const write of writes) {
    removeDraft(destinationOf(write));
    removeEmptyFolders(write);
  }
}

/** A linked file is written through its link. */
function destinationOf({ root, file }: Omit<Write, 'bytes'>): string {
  const path = join(root, file);
  return ifExists(() => realpathSync.native(path)) ?? path;
}

function draftOf(path: string): string {
  return join(dirname(path), `.${basename(path)}.draft`);
}

/** Whatever has a draft's name goes: a pipe would block the write, and a link would send it elsewhere. */
function removeDraft(path: string): void {
  if (ifExists(() => lstatSync(draftOf(path)))) rmSync(draftOf(path));
}

function writeDraft(path: string, bytes: Buffer): void {
  mkdirSync(dirname(path), { recursive: true });
  const mode = statOf(path)?.mode;
  let fd: number | undefined;
  try {
    removeDraft(path);
    fd = openSync(draftOf(path), 'wx', mode);
    if (mode !== undefined) fchmodSync(fd, mode);
    writeFileSync(fd, bytes);
    fsyncSync(fd);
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
      return await rename(draftOf(path), path);
    } catch (error) {
      const inUse =
        process.platform === 'win32' && ['EPERM', 'EACCES', 'EBUSY'].includes(errnoOf(error) ?? '');
      if (!inUse || attempt === 10) throw error;
      await sleep(attempt * 50);
    }
  }
}

/** The store's own folders stay: whether they exist means something to Codex. */
function removeEmptyFolders({ root, file }: Omit<Write, 'bytes'>): void {
  for (let folder = dirname(file); folder.includes('/'); folder = dirname(folder)) {
    const path = join(root, folder);
    if (ifExists(() => readdirSync(path))?.length) return;
    ifExists(() => rmdirSync(path));
  }
}
