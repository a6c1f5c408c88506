import { hash } from 'node:crypto';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import type { Database } from '../core/sqlite.ts';

export function hashOf(bytes: Buffer | string): string {
  return hash('sha256', bytes, 'base64url');
}

/** Keeps one version of a file under the hash that it had on disk. */
export function keepContent(database: Database, key: string, bytes: Buffer): void {
  database.run('insert or replace into contents values (?, ?)', key, deflateRawSync(bytes, { level: 1 }));
}

export function contentOf(database: Database, key: string | null): Buffer | null {
  const row = database.get<{ deflated: Uint8Array }>('select deflated from contents where hash = ?', key);
  return row ? inflateRawSync(row.deflated) : null;
}

/** Passes every kept version through `rewrite`, one at a time, so that memory holds only one. */
export function rewriteContents(database: Database, rewrite: (bytes: Buffer) => Buffer): void {
  for (const { hash: key } of database.all<{ hash: string }>('select hash from contents')) {
    const bytes = contentOf(database, key) ?? Buffer.alloc(0);
    const rewritten = rewrite(bytes);
    if (!rewritten.equals(bytes)) keepContent(database, key, rewritten);
  }
}

export function dropUnusedContents(database: Database): void {
  database.run(`delete from contents where hash not in (
    select before from edits where before is not null union select after from edits where after is not null)`);
}

export function sizeOfContents(database: Database): number {
  return database.get<{ size: number }>('select total(length(deflated)) as size from contents')?.size ?? 0;
}
