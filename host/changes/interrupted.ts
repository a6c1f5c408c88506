import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Host } from '../core/host.ts';
import { journalFolder, unarchivedFolder } from '../journal/folder.ts';

/** Whoever holds a lock for longer is alive, and finishes its own work. */
const patienceMs = 200;

/** An empty file that exists while a change is under way, so that a start need not open the journal to know. */
export function underWayPath(host: Host): string {
  return join(journalFolder(host), 'change-under-way');
}

/** Completes what a dead process began. Where that isn't possible now, the next start or change does it. */
export async function finishInterrupted(host: Host): Promise<void> {
  if (existsSync(unarchivedFolder(host))) await finishArchiving(host).catch(() => undefined);
  if (existsSync(underWayPath(host))) await finishChange(host).catch(() => undefined);
}

async function finishArchiving(host: Host): Promise<void> {
  const { takeTurn } = await import('../journal/turn.ts');
  const { archiveAgain } = await import('../codex/unarchived.ts');
  await takeTurn(host, () => archiveAgain(host), AbortSignal.timeout(patienceMs));
}

async function finishChange(host: Host): Promise<void> {
  const { makeChange } = await import('./change.ts');
  const call = { host, cwd: host.cwd, signal: new AbortController().signal, progress: () => {} };
  await makeChange(call, () => undefined, { wait: patienceMs / 1000 });
}
