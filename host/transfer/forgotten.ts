import { records } from '../changes/record.ts';
import { without } from '../curation/ranges.ts';
import { fingerprint } from '../curation/words.ts';
import type { Host } from '../core/host.ts';
import { tombstones } from '../journal/tombstones.ts';
import type { Parcel } from './archive.ts';
import { byThread, type Piece, pieceOf } from './pieces.ts';

/** The parcels in pieces, less the lines and threads that the user had forgotten here, which are counted. */
export function withoutForgotten(host: Host, parcels: Parcel[]): { pieces: Piece[]; count: number } {
  const buried = new Set(tombstones(host).map(({ hash }) => hash));
  const forgettings = records(host).filter(
    ({ kind, state }) => ['forget', 'forget-again', 'correct'].includes(kind) && state !== 'undone',
  );
  const threads = new Set(forgettings.flatMap(({ effects }) => effects.exclude ?? []));
  const deleted = new Set(
    forgettings.flatMap(({ edits }) => edits.filter(({ after }) => after === null).map(({ file }) => file)),
  );
  let count = 0;
  const pieces = parcels.flatMap(byThread).flatMap((piece) => {
    const { file, bytes, threadId, lines } = piece;
    const isGone = threadId ? threads.has(threadId) : deleted.has(file);
    if (isGone) count++;
    if (isGone) return [];
    const cuts = buried.size > 0 ? lines.filter(({ text }) => buried.has(fingerprint(text))) : [];
    if (cuts.length === 0) return piece;
    count += cuts.length;
    const rest = without(bytes, cuts);
    return rest.toString().trim() === '' ? [] : pieceOf({ ...piece, bytes: rest }, threadId);
  });
  return { pieces, count };
}
