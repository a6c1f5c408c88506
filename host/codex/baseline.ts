import { createHash } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { inflateSync } from 'node:zlib';
import { ifExists, stampOf, statOf } from '../core/files.ts';
import { type Host, perHost } from '../core/host.ts';
import { Memo } from '../core/memo.ts';
import { readStart } from '../core/read-start.ts';
import type { Store } from '../protocol/core.ts';

/** The fixed part of an entry in version 2 of git's index: 40 bytes of status, the hash, and flags. */
const entry = { hashAt: 40, flagsAt: 60, nameAt: 62 };
/** Room for an index of all the files that a store may hold, and for the largest of them. */
const mostBytes = 16 * 2 ** 20;

const baselines = perHost(() => ({
  v1: new Memo<Map<string, string>>(),
  v2: new Memo<Map<string, string>>(),
}));

/**
 * The files that the last successful consolidation saw, each with its git hash. Codex commits them to
 * `.git/` in the store; reading the index there needs no git. Without one, every file is new to Codex.
 */
export function baselineOf(host: Host, { version, root }: Store): ReadonlyMap<string, string> {
  const path = join(root, '.git', 'index');
  const stats = statOf(path);
  return baselines(host)[version].get(stats ? stampOf(stats) : '', () =>
    filesIn(readStart(path, mostBytes) ?? Buffer.alloc(0)),
  );
}

function filesIn(index: Buffer): Map<string, string> {
  const files = new Map<string, string>();
  if (index.toString('latin1', 0, 8) !== 'DIRC\0\0\0\u0002' || index.length < 12) return files;
  for (let at = 12, left = index.readUInt32BE(8); left > 0; left--) {
    const nameEnd = index.indexOf(0, at + entry.nameAt);
    if (nameEnd < 0) break;
    const hash = index.toString('hex', at + entry.hashAt, at + entry.flagsAt);
    files.set(index.toString('utf8', at + entry.nameAt, nameEnd), hash);
    // An entry is padded to a multiple of eight bytes, with at least one zero.
    at += (nameEnd - at + 8) & ~7;
  }
  return files;
}

export function gitHashOf(bytes: Buffer): string {
  return createHash('sha1').update(`blob ${bytes.length}\0`).update(bytes).digest('hex');
}

/**
 * The texts in the baseline whose git hash `isWanted`. Codex stores each as a loose object, which is a header
 * and the bytes, deflated. Packs, which only a user's own `git gc` makes, are not read.
 */
export function* baselineTexts(root: string, isWanted: (hash: string) => boolean): Generator<string> {
  const objects = join(root, '.git', 'objects');
  const namesIn = (folder: string): string[] => ifExists(() => readdirSync(join(objects, folder))) ?? [];
  for (const folder of namesIn('').filter((name) => /^[\da-f]{2}$/.test(name))) {
    for (const name of namesIn(folder).filter((rest) => isWanted(folder + rest))) {
      const object = inflated(join(objects, folder, name));
      if (object.startsWith('blob ')) yield object.slice(object.indexOf('\0') + 1);
    }
  }
}

/** Codex could not show a damaged object to a model either. */
function inflated(path: string): string {
  try {
    return inflateSync(readStart(path, mostBytes) ?? '', { maxOutputLength: 2 ** 26 }).toString();
  } catch {
    return '';
  }
}
