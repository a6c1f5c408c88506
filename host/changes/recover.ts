import { existsSync, rmSync } from 'node:fs';
import type { StorePaths } from '../codex/stores.ts';
import type { Call } from '../core/handlers.ts';
import { applyToThreads, complete } from './complete.ts';
import { underWayPath } from './interrupted.ts';
import { type ChangeRecord, keyOf, records, revisionOf } from './record.ts';
import { redactAgain } from './redactions.ts';
import { replay, sameBytes } from './replay.ts';
import { discard, stage, type Target, type Write } from './staging.ts';
import { type StoreView, viewFor, viewStores } from './store-view.ts';

/**
 * Finishes what a dead process began. It goes forward, never back: the journal has every new content,
 * but of a scrub not the old. Codex may have consolidated meanwhile, and what it wrote is kept.
 */
export async function recover(call: Call, stores: [StorePaths, ...StorePaths[]]): Promise<void> {
  const { host } = call;
  if (!existsSync(underWayPath(host))) return;
  for (const record of records(host)
    .filter(({ state }) => state === 'pending')
    .toReversed()) {
    await finish(call, viewStores(host, stores, true), record);
  }
  rmSync(underWayPath(host), { force: true });
}

async function finish(call: Call, views: StoreView[], record: ChangeRecord): Promise<void> {
  const { host } = call;
  const targets: Target[] = [];
  const writes: Write[] = [];
  const { redactions } = record.effects;
  let untouched = true;
  for (const edit of record.edits) {
    const view = viewFor(views, edit.store);
    if (!view) continue;
    const current = view.read(edit.file);
    const key = keyOf(current);
    const { before, after } = revisionOf(host, edit);
    const scrubbed = current && redactions ? redactAgain(current, redactions) : current;
    const bytes = key === edit.before ? after : replay(before, after, scrubbed);
    untouched &&= key === edit.before || key === edit.after;
    targets.push({ root: view.root, file: edit.file });
    if (!sameBytes(bytes, current)) writes.push({ root: view.root, file: edit.file, bytes });
  }
  discard(targets);
  await stage(writes);
  await applyToThreads(call, record.effects);
  // A late reset would wipe what Codex has learned since, of which there is no snapshot.
  const resetCodex = Boolean(record.effects.resetCodex) && untouched && hasNothingNew(views, record);
  await complete(host, views, { ...record, effects: { ...record.effects, resetCodex } }, writes);
}

function hasNothingNew(views: StoreView[], { edits }: ChangeRecord): boolean {
  const known = new Set(edits.map(({ store, file }) => `${store}/${file}`));
  return views.every(({ version, files }) => files.every(({ file }) => known.has(`${version}/${file}`)));
}
