import type { Draft } from '../changes/draft.ts';
import { addToSummary } from '../changes/summary.ts';
import { summaryLimit } from '../codex/summary-cut.ts';
import { rangeAt, startingIn } from '../curation/ranges.ts';
import { parseMemoryFile } from '../memories/parse.ts';
import type { StoreVersion } from '../protocol/core.ts';
import type { Parcel } from './archive.ts';
import { type Fact, factsOf } from './pieces.ts';

/** Gives the very next thread the summary's lines, each under its own heading. False if some did not fit. */
export function mergeSummary(draft: Draft, store: StoreVersion, parcel: Parcel): boolean {
  const { file, bytes } = parcel;
  let summary = draft.read(store, file);
  if (!summary?.toString().trim() && bytes.length < summaryLimit) {
    draft.write(store, file, bytes);
    return true;
  }
  const sections = parseMemoryFile(store, file, bytes).parts.filter(({ level }) => level === 2);
  let fits = true;
  for (const { start, text } of newFacts(parcel, summary)) {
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
export function mergeDurable(draft: Draft, parcel: Parcel): void {
  const { store, file, bytes } = parcel;
  const current = draft.read('v1', file);
  if (!current?.toString().trim()) return draft.write('v1', file, bytes);
  const fresh = newFacts(parcel, current);
  const groups = parseMemoryFile(store, file, bytes)
    .parts.filter((part) => part.level === 1 && startingIn(fresh, part).length > 0)
    .flatMap(({ start, end }) => [Buffer.from('\n'), bytes.subarray(start, end)]);
  draft.write('v1', file, Buffer.concat([current, ...groups]));
}

function newFacts(parcel: Parcel, current: Buffer | null): Fact[] {
  const known = new Set(current ? factsOf({ ...parcel, bytes: current }).map(({ hash }) => hash) : []);
  return factsOf(parcel).filter(({ hash }) => !known.has(hash));
}
