import type { StoreView } from '../changes/store-view.ts';
import type { Host } from '../core/host.ts';
import { subjectOf } from '../curation/subject.ts';
import { Failure } from '../protocol/failure.ts';
import type { Exported } from '../protocol/transfer.ts';
import { knownSecrets } from '../secrets/known.ts';
import { archiveFormat, isPortable, pack, type Parcel, pathOf } from './archive.ts';
import { secretsIn, travels, waitingParcels, withoutExcluded, withoutSecrets } from './outbound.ts';

export function exportStores(host: Host, views: StoreView[]): Exported & { archive: string } {
  const found: Parcel[] = [];
  const leftOut: string[] = [];
  /** The scan of the stores has been through these very bytes, and found nothing. */
  const clean = new Set<Buffer>();
  const known = knownSecrets(host);
  for (const view of views) {
    for (const entry of view.files.filter(({ file }) => travels(file))) {
      const { file, problem } = entry;
      const path = pathOf({ store: view.version, file });
      const bytes =
        !problem && isPortable(path) && secretsIn(host, known, path).length === 0 && view.read(file);
      // What is not text cannot be checked for secrets.
      if (bytes && !bytes.includes(0)) found.push({ store: view.version, file, bytes });
      else leftOut.push(subjectOf(known.mask(path)));
      if (bytes && known.inFile(entry).length === 0) clean.add(bytes);
    }
    found.push(...waitingParcels(host, view));
  }
  const { parcels, notices } = withoutSecrets(host, withoutExcluded(host, found), ({ bytes }) =>
    clean.has(bytes),
  );
  if (parcels.length === 0) throw new Failure({ code: 'nothing-to-export' });
  if (leftOut.length > 0) notices.push({ code: 'files-left-out', files: leftOut.join(', ') });
  const archive = pack(parcels, new Date()).toString('base64');
  return { format: archiveFormat, files: parcels.map(pathOf), notices, archive };
}
