import { resourcePath } from '../changes/resources.ts';
import type { StoreView } from '../changes/store-view.ts';
import { roleOf } from '../codex/file-roles.ts';
import { threadRows } from '../codex/thread-rows.ts';
import { waitingOutputs } from '../codex/waiting-outputs.ts';
import type { Host } from '../core/host.ts';
import { redactor } from '../curation/redact.ts';
import { subjectOf } from '../curation/subject.ts';
import { Failure } from '../protocol/failure.ts';
import type { Message } from '../protocol/messages.ts';
import type { Exported } from '../protocol/transfer.ts';
import { type KnownSecrets, knownSecrets } from '../secrets/known.ts';
import { mergeRanges, type SecretRange } from '../secrets/range.ts';
import { undismissedSecrets } from '../secrets/scan.ts';
import { archiveFormat, isPortable, pack, type Parcel, pathOf } from './archive.ts';
import { byThread } from './pieces.ts';

/** Screen recordings, Codex's leftovers and strangers' files are no memories, and both sides write their own guides. */
export function travels(file: string): boolean {
  if (/^extensions\/(?:ad_hoc|codex_memories)\/instructions\.md$/.test(file)) return false;
  if (/^extensions\/(?:chronicle|skysight)\//.test(file)) return false;
  return !['leftover', 'unloaded'].includes(roleOf(file));
}

/** What Codex has extracted and holds only in its database, as files that no store has. */
export function waitingParcels(host: Host, view: StoreView): Parcel[] {
  return waitingOutputs(host, view).flatMap(({ threadId, recap, raw }) =>
    Object.entries({
      [`rollout_summaries/extracted-${threadId}.md`]: recap,
      [resourcePath(`thread-${threadId}-raw-extracted`)]: raw,
    })
      .filter(([, text]) => text !== '')
      .map(([file, text]) => ({ store: view.version, file, bytes: Buffer.from(text) })),
  );
}

/** A value that any file of the stores labels as a secret goes from all of them, also where it stands bare. */
export function withoutSecrets(host: Host, parcels: Parcel[]): { parcels: Parcel[]; notices: Message[] } {
  const known = knownSecrets(host);
  const values = new Set(
    parcels.flatMap(({ bytes }) => {
      const text = bytes.toString();
      return secretsIn(host, known, text).map(({ start, end }) => text.slice(start, end));
    }),
  );
  const redact = redactor([...values]);
  return {
    parcels: parcels.map((parcel) => ({ ...parcel, bytes: redact(parcel.bytes) })),
    notices: values.size > 0 ? [{ code: 'secrets-left-out', count: values.size }] : [],
  };
}

function secretsIn(host: Host, known: KnownSecrets, text: string): SecretRange[] {
  return mergeRanges([...undismissedSecrets(host, text), ...known.find(text)]);
}

export function exportStores(host: Host, views: StoreView[]): Exported & { archive: string } {
  const found: Parcel[] = [];
  const leftOut: string[] = [];
  const known = knownSecrets(host);
  for (const view of views) {
    for (const { file, problem } of view.files.filter((entry) => travels(entry.file))) {
      const path = pathOf({ store: view.version, file });
      const bytes =
        !problem && isPortable(path) && secretsIn(host, known, path).length === 0 && view.read(file);
      // What is not text cannot be checked for secrets.
      if (bytes && !bytes.includes(0)) found.push({ store: view.version, file, bytes });
      else leftOut.push(subjectOf(known.mask(path)));
    }
    found.push(...waitingParcels(host, view));
  }
  const { parcels, notices } = withoutSecrets(host, withoutExcluded(host, found));
  if (parcels.length === 0) throw new Failure({ code: 'nothing-to-export' });
  if (leftOut.length > 0) notices.push({ code: 'files-left-out', files: leftOut.join(', ') });
  const archive = pack(parcels, new Date()).toString('base64');
  return { format: archiveFormat, files: parcels.map(pathOf), notices, archive };
}

/** An excluded thread's recap stays in the folder until the next consolidation. An import would make it last. */
export function withoutExcluded(host: Host, parcels: Parcel[], despite: string[] = []): Parcel[] {
  const { byId } = threadRows(host);
  const spared = new Set(despite);
  const counts = (id = ''): boolean => spared.has(id) || (byId.get(id)?.mode ?? 'enabled') === 'enabled';
  return parcels.flatMap((parcel) => {
    const pieces = byThread(parcel);
    const kept = pieces.filter(({ threadId }) => counts(threadId));
    if (kept.length === pieces.length) return parcel;
    return kept.length === 0 ? [] : { ...parcel, bytes: Buffer.concat(kept.map(({ bytes }) => bytes)) };
  });
}
