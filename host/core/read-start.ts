import { closeSync, openSync, readSync, statSync } from 'node:fs';

/** Up to `limit` bytes from the start of an ordinary file; `undefined` if it is none or can't be read. */
export function readStart(path: string, limit: number): Buffer | undefined {
  let descriptor: number | undefined;
  try {
    const stats = statSync(path);
    if (!stats.isFile()) return undefined;
    const bytes = Buffer.alloc(Math.min(stats.size, limit));
    descriptor = openSync(path, 'r');
    return bytes.subarray(0, readSync(descriptor, bytes));
  } catch {
    return undefined;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
