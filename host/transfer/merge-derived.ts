import type { Draft } from '../changes/draft.ts';
import { addToSummary } from '../changes/summary.ts';
import { summaryLimit } from '../codex/summary-cut.ts';
import { rangeAt, startingIn } from '../curation/ranges.ts';
import { parseMemoryFile } from '../memories/parse.ts';
import type { StoreVersion } from '../protocol/core.ts';
import { factsOf, type Line, type Piece, pieceOf } from './pieces.ts';

/** Gives the very next thread the summary's lines, each under its own heading. False if some did not fit. */
export function mergeSummary(draft: Draft, store: StoreVersion, piece: Piece): boolean {
  const { file, bytes } = piece;
  let summary = draft.read(store, file);
  if (!summary?.toString().trim() && bytes.length < summaryLimit) {
    draft.write(store, file, bytes);
    return true;
  }
  const sections = parseMemoryFile(store, file, bytes).parts.filter(({ level }) => level === 2);
  let fits = true;
  for (const { start, text } of newFacts(piece, summary)) {
    const title = rangeAt(sections, start)?.title;
    // The lines of the index mean nothing without their headings. The next consolidation writes it anew.
    if (title && /^What.s in Memory$/i.test(title)) continue;
    const added = addToSummary(summary, text, title && `## ${title}`);
    fits &&= added !== undefined;
    summary = added ?? summary;
  }
  draft.write(store, file, summary);
  return fits;
}

/** Appends the task groups that say something new. */
export function mergeDurable(draft: Draft, piece: Piece): void {
  const { store, file, bytes } = piece;
  const current = draft.read('v1', file);
  if (!current?.toString().trim()) return draft.write('v1', file, bytes);
  const fresh = newFacts(piece, current);
  const groups = parseMemoryFile(store, file, bytes)
    .parts.filter((part) => part.level === 1 && startingIn(fresh, part).length > 0)
    .flatMap(({ start, end }) => [Buffer.from('\n'), bytes.subarray(start, end)]);
  draft.write('v1', file, Buffer.concat([current, ...groups]));
}

function newFacts(piece: Piece, current: Buffer | null): Line[] {
  const present = current ? factsOf(pieceOf({ ...piece, bytes: current })) : [];
  const known = new Set(present.map(({ plain }) => plain));
  return factsOf(piece).filter(({ plain }) => !known.has(plain));
}
