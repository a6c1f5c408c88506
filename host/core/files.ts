import { type Stats, statSync } from 'node:fs';
import { isAbsolute, relative, sep } from 'node:path';
import { errnoOf } from '../protocol/failure.ts';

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
