import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Host } from '../core/host.ts';
import { journalFolder } from '../journal/folder.ts';

/** An empty file that exists while a change is under way, so that a start need not open the journal to know. */
export function underWayPath(host: Host): string {
  return join(journalFolder(host), 'change-under-way');
}

/** Completes a change whose process died. Where that isn't possible now, the next start or change does it. */
export async function finishInterrupted(host: Host): Promise<void> {
  if (!existsSync(underWayPath(host))) return;
  const { makeChange } = await import('./change.ts');
  const call = { host, cwd: host.cwd, signal: new AbortController().signal, progress: () => {} };
  await makeChange(call, () => undefined, { wait: 0.2 }).catch(() => undefined);
}
