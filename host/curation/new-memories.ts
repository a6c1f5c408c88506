import type { Revision } from '../changes/record.ts';
import { type Passage, parseMemoryFile } from '../memories/parse.ts';
import { plain } from './words.ts';

/**
 * How many entries a consolidation added. One fact shows in the summary, in its index and in `MEMORY.md`,
 * each time in other words, so the place that gained the most gives the count.
 */
export function countNewMemories(revisions: Revision[]): number {
  const counts = revisions.flatMap((revision) => {
    const old = new Set(bulletsOf(revision, 'before').map(({ text }) => plain(text)));
    const added = bulletsOf(revision, 'after').filter(({ text }) => !old.has(plain(text)));
    const inIndex = added.filter(({ kind, project }) => kind === 'summary' && project).length;
    return added.length > inIndex ? added.length - inIndex : inIndex;
  });
  return counts.reduce((most, count) => Math.max(most, count), 0);
}

function bulletsOf(revision: Revision, side: 'before' | 'after'): Passage[] {
  const { passages } = parseMemoryFile(revision.store, revision.file, revision[side] ?? Buffer.alloc(0));
  return passages.filter(
    ({ kind, role, form, parent }) => kind !== 'skill' && role === 'fact' && form === 'bullet' && !parent,
  );
}
