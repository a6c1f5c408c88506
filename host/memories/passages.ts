import type { StoreFile } from '../codex/store-files.ts';
import { ifExists } from '../core/files.ts';
import { type Host, perHost } from '../core/host.ts';
import { Memo } from '../core/memo.ts';
import type { Store, StoreVersion } from '../protocol/core.ts';
import { Failure } from '../protocol/failure.ts';
import { cachedBy, type Snapshot, snapshotOf } from './file-cache.ts';
import { GroupReader } from './group-reader.ts';
import { type MemoryDocument, parseMemoryFile, type Passage } from './parse.ts';
import { folderName, isFolder, projectKey } from './projects.ts';
import { newestOf } from './provenance.ts';
import { type Recaps, recapsOf } from './recaps.ts';
import { uuidPattern } from './references.ts';

/** By far the longest file in a view, and one that changes a few groups at a time. */
const longest = 'MEMORY.md';
const readers = perHost(() => ({ v1: new GroupReader('v1', longest), v2: new GroupReader('v2', longest) }));

export const documentOf = cachedBy((host, entry: StoreFile, store: StoreVersion): MemoryDocument => {
  const bytes = (entry.problem ? undefined : ifExists(() => entry.bytes())) ?? Buffer.alloc(0);
  return entry.file === longest
    ? readers(host)[store].read(bytes)
    : parseMemoryFile(store, entry.file, bytes);
});

/** Every passage of a store, the summary's first. A writer asks for a `fresh` look. */
export function passagesOf(host: Host, store: Store, options?: { fresh?: boolean }): Passage[] {
  const snapshot = snapshotOf(host, store, options);
  return snapshot.files.flatMap((entry) => passagesIn(host, snapshot, entry));
}

/** What consolidation wrote: the passages of the summary and of `MEMORY.md`. */
export function consolidatedPassages(host: Host, snapshot: Snapshot): Passage[] {
  const files = snapshot.files.filter(({ role }) => role === 'summary' || role === 'durable');
  return files.flatMap((entry) => passagesIn(host, snapshot, entry));
}

/** The spelling of a project that the store's entries share. */
export function projectIn(host: Host, snapshot: Snapshot, written: string | undefined): string | undefined {
  // Such a folder has only one spelling, and to look it up would mean reading the whole store.
  if (!written || written.startsWith('/')) return written || undefined;
  const folders = foldersOf(host, snapshot);
  return folders.get(projectKey(written)) ?? folders.get(written.toLowerCase()) ?? written;
}

/** The passages of one file, with what the store's other files add: a recap's thread, a project's folder. */
export function passagesIn(host: Host, snapshot: Snapshot, entry: StoreFile): Passage[] {
  const linked = linkedPassages(host, snapshot);
  const passages = linked.get(entry) ?? link(host, snapshot, documentOf(host, entry, snapshot.store.version));
  linked.set(entry, passages);
  return passages;
}

/** The passage with this id, as the files are now. A stale id fails with `memory-not-found`. */
export function findPassage(host: Host, stores: readonly Store[], id: string): Passage {
  for (const store of stores) {
    const snapshot = snapshotOf(host, store, { fresh: true });
    for (const entry of snapshot.files) {
      const passage = passagesIn(host, snapshot, entry).find((candidate) => candidate.id === id);
      if (passage) return passage;
    }
  }
  throw new Failure({ code: 'memory-not-found', id });
}

const linkedPassages = cachedBy((_host, _snapshot: Snapshot) => new Map<StoreFile, Passage[]>());

/** Each known folder under its key and, where no other folder has it, under its last name. */
const foldersOf = cachedBy((host, snapshot: Snapshot): Map<string, string | undefined> => {
  const durable = snapshot.files.filter(({ role }) => role === 'durable');
  const groups = durable.flatMap((entry) => documentOf(host, entry, snapshot.store.version).parts);
  const folders = new Map<string, string | undefined>();
  for (const { project } of [...groups, ...recapsOf(host, snapshot).byFile.values()]) {
    if (!project || !isFolder(project) || folders.has(projectKey(project))) continue;
    const name = folderName(project).toLowerCase();
    folders.set(name, folders.has(name) ? undefined : project).set(projectKey(project), project);
  }
  return folders;
});

function link(host: Host, snapshot: Snapshot, { kind, passages }: MemoryDocument): Passage[] {
  const traced = new Map<string | undefined, Passage>();
  // Neighbours share their project, and most passages have nothing to gain.
  const spelling = new Memo<string | undefined>();
  return passages.map((passage) => {
    const project = spelling.get(passage.project ?? '', () => projectIn(host, snapshot, passage.project));
    const lacksSources = kind === 'summary' || (kind === 'durable' && !isTraced(passage));
    const sources = lacksSources && sourcesOf(passage, traced.get(passage.parent), recapsOf(host, snapshot));
    const linked =
      sources || project !== passage.project ? Object.assign({}, passage, { project }, sources) : passage;
    if (kind === 'summary' || kind === 'durable') traced.set(passage.id, linked);
    return linked;
  });
}

/** A source bullet of `MEMORY.md` usually names the recap, the thread and the time, and leaves nothing to add. */
function isTraced({ threadIds, evidence, updatedAt }: Passage): boolean {
  return updatedAt !== undefined && threadIds.length === evidence.length;
}

/** The summary names a source by its recap or by its bare thread id; either leads to the other. */
function sourcesOf(
  passage: Passage,
  parent: Passage | undefined,
  { byFile, byThread }: Recaps,
): Pick<Passage, 'threadIds' | 'evidence' | 'updatedAt'> {
  const ids = [
    ...passage.threadIds,
    ...(parent?.threadIds ?? []),
    ...(passage.text.match(uuidPattern) ?? []),
  ];
  const recaps = [
    ...passage.evidence.map((file) => byFile.get(file)),
    ...ids.map((id) => byThread.get(id)),
  ].filter((recap) => recap !== undefined);
  return {
    threadIds: [...new Set([...passage.threadIds, ...recaps.flatMap((recap) => recap.threadId ?? [])])],
    evidence: [...new Set([...passage.evidence, ...recaps.map((recap) => recap.file)])],
    updatedAt: newestOf(recaps) ?? passage.updatedAt,
  };
}
