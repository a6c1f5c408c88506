import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { createPrivateFolder, ifExists } from '../core/files.ts';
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

/** A name under which to set a damaged journal aside. */
export function newAsidePath(host: Host): string {
  return `${asidePrefix(host)}${Date.now()}-${process.pid}`;
}

/** Damaged journals, and the rollback files that went with them. They are never edited. */
export function asidePaths(host: Host): string[] {
  const folder = journalFolder(host);
  const paths = (ifExists(() => readdirSync(folder)) ?? []).map((name) => join(folder, name));
  return paths.filter((path) => path.startsWith(asidePrefix(host))).toSorted();
}

function asidePrefix(host: Host): string {
  return `${journalPath(host)}.damaged-`;
}

/** It exists only while threads are unarchived for a moment, with an empty file for each. */
export function unarchivedFolder(host: Host): string {
  return join(journalFolder(host), 'unarchived');
}
