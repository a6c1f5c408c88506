import { posix } from 'node:path';
import { resourcePath } from '../changes/resources.ts';
import { roleOf } from '../codex/file-roles.ts';
import { startingIn, without } from '../curation/ranges.ts';
import { keptFile, threadRanges } from '../curation/sheets.ts';
import { plain } from '../curation/words.ts';
import { type Passage, parseMemoryFile } from '../memories/parse.ts';
import type { StoreVersion } from '../protocol/core.ts';
import type { Parcel } from './archive.ts';

/** A passage, as far as a merge needs it. */
export interface Line extends Pick<Passage, 'id' | 'parent' | 'role' | 'text' | 'start' | 'end'> {
  plain: string;
}

/** A parcel, or one thread's part of it, parsed. Only what Codex writes anew from a thread's row has a `threadId`. */
export interface Piece extends Parcel {
  threadId: string | undefined;
  lines: Line[];
}

export function pieceOf({ store, file, bytes }: Parcel, threadId?: string): Piece {
  const passages = file.endsWith('.md') ? parseMemoryFile(store, file, bytes).passages : [];
  return { store, file, bytes, threadId, lines: linesIn(passages) };
}

export function byThread(parcel: Parcel): Piece[] {
  const { store, file, bytes } = parcel;
  if (!isAboutThreads(file)) return [pieceOf(parcel)];
  const document = parseMemoryFile(store, file, bytes);
  const ranges =
    document.kind === 'evidence'
      ? [{ start: 0, end: Infinity, threadId: document.header.threadIds[0] }]
      : threadRanges(document);
  return ranges.map((range) => ({
    store,
    file,
    bytes: bytes.subarray(range.start, range.end),
    threadId: range.threadId,
    lines: linesIn(startingIn(document.passages, range), range.start),
  }));
}

export function isAboutThreads(file: string): boolean {
  return ['evidence', 'recent'].includes(roleOf(file));
}

/** With offsets that count from `origin`. */
export function linesIn(passages: Passage[], origin = 0): Line[] {
  return passages.map(({ id, parent, role, text, start, end }) => ({
    id,
    parent,
    role,
    text,
    plain: plain(text),
    start: start - origin,
    end: end - origin,
  }));
}

export function factsOf({ lines }: Pick<Piece, 'lines'>): Line[] {
  return lines.filter(({ role }) => role === 'fact');
}

/** The bytes without the known facts. A bullet stays while one that is nested in it is new. */
export function withoutKnown(bytes: Buffer, facts: Line[], known: ReadonlySet<string>): Buffer {
  const byId = new Map(facts.map((fact) => [fact.id, fact]));
  const needed = new Set<Line>();
  for (const fresh of facts.filter((fact) => !known.has(fact.plain))) {
    for (let fact: Line | undefined = fresh; fact; fact = byId.get(fact.parent ?? '')) needed.add(fact);
  }
  return without(
    bytes,
    facts.filter((fact) => !needed.has(fact)),
  );
}

/** Where a piece is an input of every later consolidation of the `target` store. */
export function lastingPlace({ file, threadId }: Piece, target: StoreVersion): string {
  const role = roleOf(file);
  if (threadId) return keptFile(threadId, role === 'recent' ? 'raw' : 'recap');
  if (isAboutThreads(file) || (role === 'skill' && target === 'v2')) return asResource(file);
  // Codex prunes a resource whose name starts with an old timestamp.
  const expires = role === 'resource' && /^extensions\/[^/]+\/resources\/\d{4}-\d\d-\d\dT[^/]*$/.test(file);
  return expires ? `${posix.dirname(file)}/kept-${posix.basename(file)}` : file;
}

export function asResource(file: string): string {
  return resourcePath(`imported-${file.replace(/\.md$/, '').replaceAll('/', '-').slice(-60)}`);
}
