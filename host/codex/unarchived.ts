import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ifExists, statOf } from '../core/files.ts';
import type { Host } from '../core/host.ts';
import { unarchivedFolder } from '../journal/folder.ts';
import { isFailure } from '../protocol/failure.ts';
import { appServer } from './app-server.ts';
import { threadRows } from './thread-rows.ts';

/** Unarchiving moves a thread's time of change. One that moved later than this was taken up by its user. */
const ownChangeMs = 60_000;

/** Codex sets nothing on an archived thread. An empty file names the thread meanwhile, in case this process dies. */
export async function whileUnarchived(
  host: Host,
  threadId: string,
  work: () => Promise<unknown>,
): Promise<void> {
  mkdirSync(unarchivedFolder(host), { recursive: true, mode: 0o700 });
  writeFileSync(join(unarchivedFolder(host), threadId), '');
  await appServer(host).request('thread/unarchive', { threadId });
  try {
    await work();
  } finally {
    await archive(host, threadId);
  }
}

/** Archives what `whileUnarchived` could not, and tidies up after it. The caller has the turn. */
export async function archiveAgain(host: Host): Promise<void> {
  const folder = unarchivedFolder(host);
  for (const threadId of ifExists(() => readdirSync(folder)) ?? []) {
    const row = threadRows(host).byId.get(threadId);
    const since = statOf(join(folder, threadId))?.mtimeMs ?? 0;
    if (!row || row.archived || row.updatedAt > since + ownChangeMs) continue;
    // A Codex that has the thread open refuses, and then it is in use too.
    await archive(host, threadId).catch((error: unknown) => {
      if (!isFailure(error, 'codex-refused')) throw error;
    });
    host.changed('threads');
  }
  rmSync(folder, { recursive: true, force: true });
}

async function archive(host: Host, threadId: string): Promise<void> {
  await appServer(host).request('thread/archive', { threadId });
  rmSync(join(unarchivedFolder(host), threadId), { force: true });
}
