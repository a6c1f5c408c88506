import { resourcePath } from '../changes/resources.ts';
import type { StoreView } from '../changes/store-view.ts';
import { roleOf } from '../codex/file-roles.ts';
import { threadRows } from '../codex/thread-rows.ts';
import { waitingOutputs } from '../codex/waiting-outputs.ts';
import type { Host } from '../core/host.ts';
import { redactor } from '../curation/redact.ts';
import { idsIn } from '../curation/sheets.ts';
import type { Message } from '../protocol/messages.ts';
import { type KnownSecrets, knownSecrets } from '../secrets/known.ts';
import { mergeRanges, type SecretRange } from '../secrets/range.ts';
import { undismissedSecrets } from '../secrets/scan.ts';
import type { Parcel } from './archive.ts';
import { byThread, isAboutThreads } from './pieces.ts';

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
export function withoutSecrets(
  host: Host,
  parcels: Parcel[],
  isClean: (parcel: Parcel) => boolean = () => false,
): { parcels: Parcel[]; notices: Message[] } {
  const known = knownSecrets(host);
  const values = new Set(
    parcels.flatMap((parcel) => {
      const text = isClean(parcel) ? undefined : parcel.bytes.toString();
      return text ? secretsIn(host, known, text).map(({ start, end }) => text.slice(start, end)) : [];
    }),
  );
  if (values.size === 0) return { parcels, notices: [] };
  const redact = redactor([...values]);
  return {
    parcels: parcels.map((parcel) => ({ ...parcel, bytes: redact(parcel.bytes) })),
    notices: [{ code: 'secrets-left-out', count: values.size }],
  };
}

export function secretsIn(host: Host, known: KnownSecrets, text: string): SecretRange[] {
  return mergeRanges([...undismissedSecrets(host, text), ...known.find(text)]);
}

/** An excluded thread's recap stays in the folder until the next consolidation. An import would make it last. */
export function withoutExcluded(host: Host, parcels: Parcel[], despite: string[] = []): Parcel[] {
  const { byId } = threadRows(host);
  const spared = new Set(despite);
  const counts = (id = ''): boolean => spared.has(id) || (byId.get(id)?.mode ?? 'enabled') === 'enabled';
  return parcels.flatMap((parcel) => {
    const isAffected = isAboutThreads(parcel.file) && !idsIn(parcel.bytes.toString('latin1')).every(counts);
    const pieces = isAffected ? byThread(parcel) : [];
    const kept = pieces.filter(({ threadId }) => counts(threadId));
    if (kept.length === pieces.length) return parcel;
    return kept.length === 0 ? [] : { ...parcel, bytes: Buffer.concat(kept.map(({ bytes }) => bytes)) };
  });
}
