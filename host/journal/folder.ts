import { join } from 'node:path';
import { createPrivateFolder } from '../core/files.ts';
import type { Host } from '../core/host.ts';

export function journalFolder(host: Host): string {
  return join(host.home, 'codex-memories');
}

/** Only its owner may enter: it holds copies of forgotten text. */
export function createJournalFolder(host: Host): string {
  createPrivateFolder(journalFolder(host));
  return journalFolder(host);
}

export function journalPath(host: Host): string {
  return join(journalFolder(host), 'journal.sqlite');
}

/** It exists only while threads are unarchived for a moment, with an empty file for each. */
export function unarchivedFolder(host: Host): string {
  return join(journalFolder(host), 'unarchived');
}
