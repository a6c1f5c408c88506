import { createHash } from 'node:crypto';
import type { Host } from '../core/host.ts';
import { journal } from './journal.ts';

/** Tells whether a text was dismissed as a false alarm, as the journal stands now. */
export function dismissalsOf(host: Host): (text: string) => boolean {
  const rows = journal(host).read((database) =>
    database.all<{ hash: string }>('select hash from dismissals'),
  );
  const hashes = new Set(rows?.map(({ hash }) => hash));
  return (text) => hashes.size > 0 && hashes.has(hashOf(text));
}

export function setDismissed(host: Host, text: string, dismissed: boolean): void {
  journal(host).write((database) =>
    dismissed
      ? database.run('insert or ignore into dismissals (hash, at) values (?, ?)', hashOf(text), Date.now())
      : database.run('delete from dismissals where hash = ?', hashOf(text)),
  );
}

function hashOf(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}
