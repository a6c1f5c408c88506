import { existsSync, mkdirSync, realpathSync, type Stats, statSync } from 'node:fs';
import { isAbsolute, relative, sep } from 'node:path';
import { errnoOf, Failure } from '../protocol/failure.ts';

/** Runs a file operation; a path that leads nowhere gives `undefined`. */
export function ifExists<T>(operation: () => T): T | undefined {
  try {
    return operation();
  } catch (error) {
    if (['ENOENT', 'ENOTDIR', 'ELOOP'].includes(errnoOf(error) ?? '')) return undefined;
    throw error;
  }
}

export function statOf(path: string): Stats | undefined {
  return ifExists(() => statSync(path, { throwIfNoEntry: false }));
}

export function createPrivateFolder(path: string): void {
  try {
    mkdirSync(path, { recursive: true, mode: 0o700 });
  } catch (error) {
    const isInTheWay = ['ENOENT', 'ENOTDIR', 'EEXIST', 'ELOOP'].includes(errnoOf(error) ?? '');
    throw isInTheWay ? new Failure({ code: 'folder-blocked', path }) : error;
  }
}

/** Opening a pipe would wait for ever. A missing file passes. */
export function requireOrdinary(path: string): void {
  if (statOf(path)?.isFile() === false) throw new Failure({ code: 'not-a-file', file: path });
}

/** For a look whose failure is not ours to report: whoever needs the file will say why it can't be read. */
export function unlessUnreadable<T>(operation: () => T): T | undefined {
  try {
    return operation();
  } catch {
    return undefined;
  }
}

/** The path with its links resolved, or as it is if it leads nowhere. Asking first is much cheaper than an error. */
export function canonical(path: string): string {
  return (existsSync(path) && unlessUnreadable(() => realpathSync.native(path))) || path;
}

/** Like `statOf`, but as in Codex, what may not be looked at counts as absent. */
export function look(path: string): Stats | undefined {
  return unlessUnreadable(() => statOf(path));
}

/** Tells a file from a later one at the same path. Inode numbers alone are reused. */
export function identityOf(stats: Stats): string {
  return `${stats.ino}:${stats.birthtimeMs}`;
}

/** Changes whenever the file's content may have. */
export function stampOf(stats: Stats): string {
  return `${stats.ino}:${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}`;
}

/** Whether `path` is `folder` or lies under it, going by the names alone. */
export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}
