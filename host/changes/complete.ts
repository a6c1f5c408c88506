import { rmSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { appServer } from '../codex/app-server.ts';
import { restoreContributions, setContributions } from '../codex/thread-mode.ts';
import { threadRows } from '../codex/thread-rows.ts';
import type { Call } from '../core/handlers.ts';
import type { Host } from '../core/host.ts';
import { pruneHistory, renameInHistory, setEffects, setState } from '../journal/history.ts';
import { journal } from '../journal/journal.ts';
import { bury, lift } from '../journal/tombstones.ts';
import type { Store } from '../protocol/core.ts';
import { isFailure } from '../protocol/failure.ts';
import type { Message } from '../protocol/messages.ts';
import { underWayPath } from './interrupted.ts';
import type { Effects } from './plan.ts';
import { type ChangeRecord, settledState } from './record.ts';
import { publish, type Write } from './staging.ts';

export async function applyToThreads(
  { host, progress }: Call,
  { exclude = [], restore = [] }: Effects,
): Promise<void> {
  const options = { unarchive: true, progress };
  if (exclude.length > 0)
    await setContributions(host, exclude, { ...options, contributes: false, origin: 'change' });
  if (restore.length > 0) await restoreContributions(host, restore, options);
}

/** The steps of a staged change from which there is only the way forward. */
export async function complete(
  host: Host,
  stores: Store[],
  record: ChangeRecord,
  writes: Write[],
): Promise<Message[]> {
  const { effects } = record;
  try {
    const refusals = effects.resetCodex ? await resetCodex(host) : [];
    await publish(writes);
    for (const { root } of stores.filter(({ version }) => effects.dropBaselines?.includes(version))) {
      await rm(join(root, '.git'), { recursive: true, force: true, maxRetries: 5 });
    }
    settle(host, record);
    return [...refusals, ...pendingExclusions(host, effects.exclude ?? [])];
  } finally {
    host.changed('store');
  }
}

/** Codex refuses a linked folder, though only after it has emptied its databases. Our edits empty the folder. */
async function resetCodex(host: Host): Promise<Message[]> {
  try {
    await appServer(host).request('memory/reset', {});
    return [];
  } catch (error) {
    if (isFailure(error, 'codex-refused')) return [error.reason];
    throw error;
  }
}

function settle(host: Host, record: ChangeRecord): void {
  const { id, effects } = record;
  try {
    journal(host).write((database) => {
      lift(database, effects.lift ?? []);
      bury(database, effects.bury ?? []);
      if (effects.undoes) setState(database, effects.undoes, 'undone');
      setState(database, id, settledState(record));
      const { redactions, renames = {}, ...lasting } = effects;
      for (const [from, to] of Object.entries(renames)) renameInHistory(database, from, to);
      if (redactions) setEffects(database, id, JSON.stringify(lasting));
      pruneHistory(database);
    });
    rmSync(underWayPath(host), { force: true });
  } catch (error) {
    // The files have changed, so this is no failure: the record stays pending until there is room.
    if (!isFailure(error, 'disk-full')) throw error;
  }
}

function pendingExclusions(host: Host, ids: string[]): Message[] {
  if (ids.length === 0) return [];
  const { byId } = threadRows(host);
  const count = ids.filter((id) => byId.get(id)?.mode === 'enabled').length;
  return count > 0 ? [{ code: 'exclusions-pending', count }] : [];
}
