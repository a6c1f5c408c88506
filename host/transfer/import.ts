import { Draft } from '../changes/draft.ts';
import type { Plan } from '../changes/plan.ts';
import { sameBytes } from '../changes/replay.ts';
import { type StoreView, type StoreViews, viewFor } from '../changes/store-view.ts';
import type { Call } from '../core/handlers.ts';
import type { Host } from '../core/host.ts';
import { filledStores } from '../curation/remember.ts';
import { subjectOf } from '../curation/subject.ts';
import { Failure } from '../protocol/failure.ts';
import type { Message } from '../protocol/messages.ts';
import { type Parcel, pathOf, unpack } from './archive.ts';
import { withoutForgotten } from './forgotten.ts';
import { Merge } from './merge.ts';
import { travels, withoutSecrets } from './outbound.ts';

interface Arrival {
  parcels: Parcel[];
  notices: Message[];
}

/** Anyone may have made an archive, so it gets the checks of an export again. */
export function openArchive(host: Host, archive: Buffer): Arrival {
  const parcels = unpack(archive);
  const files = new Set(parcels.map(({ file }) => file.toLowerCase()));
  const liesUnderFile = (file: string): boolean =>
    [...file.matchAll(/\//g)].some(({ index }) => files.has(file.slice(0, index)));
  const stray = parcels.find(({ file }) => !travels(file) || liesUnderFile(file.toLowerCase()));
  if (stray) throw new Failure({ code: 'archive-unsafe-path', path: subjectOf(pathOf(stray)) });
  return withoutSecrets(host, parcels);
}

export function planImport(call: Call, views: StoreViews, name: string, arrival: Arrival): Plan {
  const draft = new Draft(views);
  const merged = filledStores(call, views).map((view) => mergeInto(call.host, draft, view, arrival.parcels));
  const edits = draft
    .edits()
    .filter(({ store, file, bytes }) => !sameBytes(viewFor(views, store)?.read(file) ?? null, bytes));
  const notices = [...arrival.notices, ...(merged[0] ?? [])];
  if (edits.length === 0) notices.unshift({ code: 'nothing-new' });
  return { kind: 'import', subject: subjectOf(name), edits, notices };
}

export function mergeInto(host: Host, draft: Draft, view: StoreView, parcels: Parcel[]): Message[] {
  const { pieces, count } = withoutForgotten(host, parcels);
  const merge = new Merge(host, draft, view);
  for (const source of new Set(pieces.map(({ store }) => store)))
    merge.add(pieces.filter(({ store }) => store === source));
  const notices: Message[] = merge.summaryFull ? [{ code: 'summary-full' }] : [];
  return count > 0 ? [...notices, { code: 'forgotten-left-out', count }] : notices;
}
