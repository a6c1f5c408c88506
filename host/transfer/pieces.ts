import { posix } from 'node:path';
import { resourcePath } from '../changes/resources.ts';
import { roleOf } from '../codex/file-roles.ts';
import { without } from '../curation/ranges.ts';
import { keptFile, threadRanges } from '../curation/sheets.ts';
import { fingerprint } from '../curation/words.ts';
import { type Passage, parseMemoryFile } from '../memories/parse.ts';
import type { StoreVersion } from '../protocol/core.ts';
import type { Parcel } from './archive.ts';

/** A parcel, or one thread's part of it. Only what Codex writes anew from a thread's row has a `threadId`. */
export interface Piece extends Parcel {
  threadId?: string;
}

export type Fact = Passage & { hash: string };

export function byThread(parcel: Parcel): Piece[] {
  const { store, file, bytes } = parcel;
  if (roleOf(file) !== 'evidence' && roleOf(file) !== 'recent') return [parcel];
  const document = parseMemoryFile(store, file, bytes);
  if (document.kind === 'evidence') return [{ ...parcel, threadId: document.header.threadIds[0] }];
  return threadRanges(document).map(({ start, end, threadId }) => ({
    ...parcel,
    bytes: bytes.subarray(start, end),
    threadId,
  }));
}

export function factsOf({ store, file, bytes }: Parcel): Fact[] {
  if (!file.endsWith('.md')) return [];
  return parseMemoryFile(store, file, bytes)
    .passages.filter(({ role }) => role === 'fact')
    .map((passage) => ({ ...passage, hash: fingerprint(passage.text) }));
}

/** The bytes without the known facts. A bullet stays while one that is nested in it is new. */
export function withoutKnown(bytes: Buffer, facts: Fact[], known: ReadonlySet<string>): Buffer {
  const byId = new Map(facts.map((fact) => [fact.id, fact]));
  const needed = new Set<Fact>();
  for (const fresh of facts.filter(({ hash }) => !known.has(hash))) {
    for (let fact: Fact | undefined = fresh; fact; fact = byId.get(fact.parent ?? '')) needed.add(fact);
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
  if (role === 'evidence' || role === 'recent' || (role === 'skill' && target === 'v2'))
    return asResource(file);
  // Codex prunes a resource whose name starts with an old timestamp.
  const expires = role === 'resource' && /^extensions\/[^/]+\/resources\/\d{4}-\d\d-\d\dT[^/]*$/.test(file);
  return expires ? `${posix.dirname(file)}/kept-${posix.basename(file)}` : file;
}

export function asResource(file: string): string {
  return resourcePath(`imported-${file.replace(/\.md$/, '').replaceAll('/', '-').slice(-60)}`);
}
