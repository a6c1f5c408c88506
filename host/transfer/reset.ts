import { Draft } from '../changes/draft.ts';
import type { Plan } from '../changes/plan.ts';
import { type ChangeRecord, revisionOf } from '../changes/record.ts';
import { type StoreViews, viewFor } from '../changes/store-view.ts';
import { undoEffects } from '../changes/undo.ts';
import { roleOf } from '../codex/file-roles.ts';
import { legacyExtensionsFolder, storeFiles } from '../codex/store-files.ts';
import { storesOf } from '../codex/stores.ts';
import { extractions } from '../codex/thread-jobs.ts';
import { threadRows } from '../codex/thread-rows.ts';
import type { Call } from '../core/handlers.ts';
import type { Host } from '../core/host.ts';
import { Failure } from '../protocol/failure.ts';
import type { Message } from '../protocol/messages.ts';
import type { ResetPreview } from '../protocol/transfer.ts';
import { minableThreads } from '../threads/minable.ts';
import type { Parcel } from './archive.ts';
import { mergeInto } from './import.ts';
import { travels, waitingParcels, withoutExcluded } from './outbound.ts';

/** Fails for a file that the snapshot could not hold, since Codex would delete that too. */
export function previewReset({ host, cwd }: Call, views: StoreViews): ResetPreview {
  const unreadable = views.flatMap(({ files }) => files).find(({ problem }) => problem)?.problem;
  if (unreadable) throw new Failure(unreadable);
  const { byId } = threadRows(host);
  const recent = minableThreads(host, cwd, { afterReset: true }).map(({ id }) => id);
  // One more message in an old thread would have all of it mined again.
  const mined = storesOf(host, cwd)
    .all.flatMap((store) => Array.from(extractions(host, store).outputs.keys()))
    .filter((id) => byId.get(id)?.mode === 'enabled');
  return {
    stores: views.map(({ version, root, files }) => ({ version, root, files: files.length })),
    threads: [...new Set([...recent, ...mined])],
  };
}

export function planReset(call: Call, views: StoreViews): Plan {
  const { threads } = previewReset(call, views);
  return {
    kind: 'reset',
    subject: '',
    edits: views.flatMap(({ version, files }) =>
      files.map(({ file }) => ({ store: version, file, bytes: null })),
    ),
    alsoLost: [
      ...views.flatMap((view) => waitingParcels(call.host, view)),
      ...legacyParcels(call.host, views),
    ],
    exclude: threads,
    resetCodex: true,
    dropBaselines: views.map(({ version }) => version),
    notices: [{ code: 'reset-done', count: threads.length }],
  };
}

/** Codex empties the extensions folder of older homes too. An undo puts its files where Codex now keeps them. */
function legacyParcels(host: Host, [active]: StoreViews): Parcel[] {
  const taken = new Set(active.files.map(({ file }) => file));
  return storeFiles(host, { root: legacyExtensionsFolder(host) }, { fresh: true }).map((entry) => ({
    store: active.version,
    file: `extensions/${taken.has(`extensions/${entry.file}`) ? 'older-' : ''}${entry.file}`,
    bytes: entry.bytes(),
  }));
}

/** Codex's rows are gone, and it deletes a recap that has none. So the snapshot comes back as an import. */
export function planRestore({ host }: Call, views: StoreViews, record: ChangeRecord): Plan {
  const snapshot = record.edits.flatMap((edit) => {
    const { store, file, before } = revisionOf(host, edit);
    if (!viewFor(views, store)) throw new Failure({ code: 'store-not-in-use', version: store });
    return before && roleOf(file) !== 'leftover' ? { store, file, bytes: before } : [];
  });
  const draft = new Draft(views);
  const notices: Message[] = [{ code: 'reset-restored' }];
  for (const view of views) {
    const own = snapshot.filter(({ store }) => store === view.version);
    for (const { store, file, bytes } of own.filter((parcel) => !travels(parcel.file)))
      if (!draft.read(store, file)) draft.write(store, file, bytes);
    const memories = own.filter(({ file }) => travels(file));
    notices.push(...mergeInto(host, draft, view, withoutExcluded(host, memories, record.effects.exclude)));
  }
  return { ...undoEffects(host, record), edits: draft.edits(), notices };
}
