import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ifExists } from '../core/files.ts';

/** The fixed part of an entry in version 2 of git's index: 40 bytes of status, the hash, and flags. */
const entry = { hashAt: 40, flagsAt: 60, nameAt: 62 };

/**
 * The files that the last successful consolidation saw, each with its git hash. Codex commits them to
 * `.git/` in the store; reading the index there needs no git. Without one, every file is new to Codex.
 */
export function baselineOf(root: string): Map<string, string> {
  const index = ifExists(() => readFileSync(join(root, '.git', 'index'))) ?? Buffer.alloc(0);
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
