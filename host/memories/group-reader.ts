import { hash } from 'node:crypto';
import type { StoreVersion } from '../protocol/core.ts';
import { maxLines, type Span } from './blocks.ts';
import { lineBreak } from './lines.ts';
import { markRepeats, type MemoryDocument, parseMemoryFile } from './parse.ts';
import { isGroupTitle, taskNumberOf } from './provenance.ts';

/** The text from one top-level heading to the next, parsed as if it were the whole file. */
interface Group extends MemoryDocument {
  lines: number;
}

/**
 * Gives what `parseMemoryFile` gives, for a `MEMORY.md` as it changes. Codex's groups owe nothing to each other, so
 * only those that differ from the last reading are parsed. A file whose groups might is parsed whole.
 */
export class GroupReader {
  #known = new Map<string, Group>();

  constructor(
    private readonly store: StoreVersion,
    private readonly file: string,
  ) {}

  read(bytes: Buffer): MemoryDocument {
    return this.#readByGroups(bytes) ?? parseMemoryFile(this.store, this.file, bytes);
  }

  #readByGroups(bytes: Buffer): MemoryDocument | undefined {
    // Whether a file is text at all is told from its start.
    if (bytes.includes(0)) return undefined;
    const earlier = this.#known;
    this.#known = new Map();
    let whole: MemoryDocument | undefined;
    let [offset, lines] = [0, 0];
    for (const text of groupsIn(bytes)) {
      const key = hash('sha256', text);
      const group = earlier.get(key) ?? this.#parse(text);
      this.#known.set(key, group);
      if (!keepsToItself(group) || (whole && !opensSection(group))) return undefined;
      whole ??= {
        file: group.file,
        kind: group.kind,
        header: group.header,
        parts: [],
        passages: [],
        problems: [],
      };
      for (const part of group.parts) whole.parts.push(moved(part, offset, lines));
      for (const passage of group.passages) whole.passages.push(moved(passage, offset, lines));
      offset += text.length;
      lines += group.lines;
      if (lines >= maxLines) return undefined;
    }
    if (!whole || hasTwinGroups(whole)) return undefined;
    markRepeats(whole.passages);
    return whole;
  }

  #parse(text: Buffer): Group {
    const lines = text.toString('latin1').match(lineBreak)?.length ?? 0;
    return { ...parseMemoryFile(this.store, this.file, text), lines };
  }
}

function* groupsIn(bytes: Buffer): Generator<Buffer> {
  for (let start = 0; start < bytes.length;) {
    const end = bytes.indexOf('\n# ', start) + 1 || bytes.length;
    yield bytes.subarray(start, end);
    start = end;
  }
}

/** What reaches into other groups: an open fence, fields above all headings, and tasks outside a Task Group. */
function keepsToItself({ problems, header, parts }: Group): boolean {
  const { project, updatedAt, threadIds, evidence } = header;
  if (problems.length > 0 || project || updatedAt || threadIds.length + evidence.length > 0) return false;
  if (parts[0] && parts[0].level > 1) return false;
  return (
    parts.every(({ level, title }) => level > 1 || isGroupTitle(title)) ||
    parts.every((part) => taskNumberOf(part) === undefined)
  );
}

/** Not so if its heading is too long to be one, or has nothing under it and counts as content. */
function opensSection({ parts, passages }: Group): boolean {
  return parts[0]?.line === 1 && passages.every(({ form, section }) => form !== 'heading' || section !== '');
}

/** Equal entries under equal headings are numbered through the whole file. */
function hasTwinGroups({ parts }: MemoryDocument): boolean {
  const titles = parts.filter(({ level }) => level === 1).map(({ title }) => title);
  return new Set(titles).size < titles.length;
}

function moved<Piece extends Span>(piece: Piece, bytes: number, lines: number): Piece {
  const copy = { ...piece };
  copy.start += bytes;
  copy.end += bytes;
  copy.line += lines;
  copy.endLine += lines;
  return copy;
}
