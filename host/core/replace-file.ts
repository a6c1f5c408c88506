import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import { dirname, resolve } from 'node:path';
import { errnoOf, Failure } from '../protocol/failure.ts';
import { ifExists, statOf } from './files.ts';

/** A rename would replace a read-only file without complaint, and root may write any: so the mode is asked too. */
export function requireWritable(file: string): void {
  const target = targetOf(file);
  const stats = statOf(target);
  const fileAllows = !stats || (stats.isFile() && (stats.mode & 0o222) !== 0 && mayWrite(target));
  if (!fileAllows || !mayWrite(nearestExisting(dirname(target))))
    throw new Failure({ code: 'config-readonly', file });
}

/** Atomically, keeping mode and owner. False, with nothing changed, if the file no longer holds `expected`. */
export function replaceFile(target: string, expected: string, text: string, newMode: number): boolean {
  const stats = statOf(target);
  const temporary = `${target}.${randomUUID()}.tmp`;
  fs.mkdirSync(dirname(target), { recursive: true });
  try {
    fs.writeFileSync(temporary, text, { flag: 'wx', mode: stats ? 0o600 : newMode, flush: true });
    if (stats && process.getuid?.() === 0) fs.chownSync(temporary, stats.uid, stats.gid);
    if (stats) fs.chmodSync(temporary, stats.mode);
    // The slow steps are done, so only an instant lies between this look and the rename.
    if ((ifExists(() => fs.readFileSync(target, 'utf8')) ?? '') !== expected) return false;
    fs.renameSync(temporary, target);
    return true;
  } catch (error) {
    // Windows refuses to rename over a file that another program has open.
    if (process.platform === 'win32' && ['EPERM', 'EBUSY'].includes(errnoOf(error) ?? '')) return false;
    throw error;
  } finally {
    fs.rmSync(temporary, { force: true });
  }
}

/** Where a chain of symlinks ends, also if nothing is there yet. */
export function targetOf(file: string, hops = 40): string {
  if (!ifExists(() => fs.lstatSync(file))?.isSymbolicLink()) return file;
  if (hops === 0) throw new Failure({ code: 'config-readonly', file });
  return targetOf(resolve(fs.realpathSync.native(dirname(file)), fs.readlinkSync(file)), hops - 1);
}

function nearestExisting(path: string): string {
  return statOf(path) || dirname(path) === path ? path : nearestExisting(dirname(path));
}

function mayWrite(path: string): boolean {
  try {
    fs.accessSync(path, fs.constants.W_OK);
    return true;
  } catch {
    return false;
  }
}
