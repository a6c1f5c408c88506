import type { Passage } from '../memories/parse.ts';
import { splitTags } from '../memories/provenance.ts';
import { plain } from './words.ts';

/** A file that Codex has rewritten, with the passages of its new text. */
interface Rewritten {
  before: string;
  after: string;
  passages: Passage[];
}

/**
 * How many entries a consolidation added. One fact shows in the summary, in its index and in `MEMORY.md`,
 * each time in other words, so the place that gained the most gives the count.
 */
export function countNewMemories(files: Rewritten[]): number {
  return files.map(countIn).reduce((most, count) => Math.max(most, count), 0);
}

/** A bullet is known by its first line, which spares parsing the old text. */
function countIn({ before, after, passages }: Rewritten): number {
  const wordsOn = (line: string): string => plain(splitTags(line.replace(/^\s*[-*+] /, '').trim()).text);
  const [oldLines, lines] = [before.split('\n'), after.split('\n')];
  const [had, has] = [new Set(oldLines), new Set(lines)];
  // Most lines stay as they are, and only the others are worth comparing by their words.
  const gone = new Set(oldLines.filter((line) => !has.has(line)).map(wordsOn));
  const isNew = (line = ''): boolean => !had.has(line) && !gone.has(wordsOn(line));
  const added = passages
    .filter(
      ({ kind, role, form, parent }) => kind !== 'skill' && role === 'fact' && form === 'bullet' && !parent,
    )
    .filter(({ line }) => isNew(lines[line - 1]));
  const inIndex = added.filter(({ kind, project }) => kind === 'summary' && project).length;
  return added.length > inIndex ? added.length - inIndex : inIndex;
}
