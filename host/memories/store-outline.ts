import { posix } from 'node:path';
import { type StoreFile, storeFiles } from '../codex/store-files.ts';
import type { FolderName } from '../protocol/folder.ts';
import type { FileOutline, ProjectOutline, Relation, StoreOutline } from '../protocol/memories.ts';
import type { Message } from '../protocol/messages.ts';
import type { KnownSecrets } from '../secrets/known.ts';
import { olderChronicleFiles } from './chronicle.ts';
import { shownProject } from './entries.ts';
import { problemsOf } from './listing.ts';
import { consolidatedPassages, projectIn } from './passages.ts';
import { folderName, relationOf } from './projects.ts';
import { type Recap, recapsOf } from './recaps.ts';
import type { Scope } from './scope.ts';
import { consolidationOf, titleOf } from './sources.ts';
import { waitingIn } from './waiting.ts';

const nearestFirst: readonly Relation[] = ['this', 'other', 'unknown'];

/** The top of the Memories view. It reads only the first lines of recaps, however many there are. */
export function storeOutlineOf(scope: Scope, cwd: string): StoreOutline {
  const { host, stores, store, snapshot, known } = scope;
  const recaps = recapsOf(host, snapshot).byFile;
  const waits = waitingIn(scope);
  const loose = snapshot.files.filter(
    ({ role, file }) =>
      ['note', 'skill', 'chronicle', 'resource', 'unloaded'].includes(role) && !recaps.has(file),
  );
  const older = store === stores.active ? olderChronicleFiles(host) : [];
  const files = [
    ...loose.map((entry) => fileOutlineOf(known, store.version, entry, waits(entry))),
    ...older.map((entry): FileOutline => ({
      ...fileOutlineOf(known, 'extensions', entry, false),
      kind: 'chronicle',
    })),
  ];
  const read = snapshot.files.filter(
    ({ role, problem }) => problem || role === 'summary' || role === 'durable',
  );
  return {
    store: store.version,
    projects: projectsOf(scope, cwd),
    files: files.toSorted(newestFirst),
    unconsolidated: unconsolidated(scope),
    problems: problemsOf(scope, read),
  };
}

export function recapOutlinesOf(
  scope: Scope,
  isWanted: (project: string | undefined) => boolean,
): FileOutline[] {
  const { host, store, snapshot, known } = scope;
  const waits = waitingIn(scope);
  const recaps = [...recapsOf(host, snapshot).byFile.values()];
  const outlines = recaps.flatMap((recap) => {
    const entry = snapshot.byName.get(recap.file);
    if (!entry || !isWanted(projectIn(host, snapshot, recap.project))) return [];
    return [fileOutlineOf(known, store.version, entry, waits(entry), recap)];
  });
  return outlines.toSorted(newestFirst);
}

function projectsOf({ host, snapshot, known }: Scope, cwd: string): ProjectOutline[] {
  const counts = new Map<string | undefined, { facts: number; recaps: number }>();
  const countsOf = (project: string | undefined): { facts: number; recaps: number } => {
    const count = counts.get(project) ?? { facts: 0, recaps: 0 };
    counts.set(project, count);
    return count;
  };
  for (const { project, role } of consolidatedPassages(host, snapshot))
    countsOf(project).facts += Number(role === 'fact');
  for (const { project } of recapsOf(host, snapshot).byFile.values())
    countsOf(projectIn(host, snapshot, project)).recaps++;

  const projects = [...counts].map(([written, count]): ProjectOutline => {
    const project = shownProject(written, known) || null;
    return {
      project,
      name: folderName(project ?? ''),
      relation: project ? relationOf(project, cwd) : 'this',
      ...count,
    };
  });
  const rank = ({ relation }: ProjectOutline): number => nearestFirst.indexOf(relation);
  return projects.toSorted((a, b) => rank(a) - rank(b) || a.name.localeCompare(b.name));
}

/** A test for the projects that a client knows by this name. It masks each once, not once an entry. */
export function showsAs(name: string | null, known: KnownSecrets): (project: string | undefined) => boolean {
  const answers = new Map<string | undefined, boolean>();
  return (project) => {
    const answer = answers.get(project) ?? (shownProject(project, known) || null) === name;
    answers.set(project, answer);
    return answer;
  };
}

function fileOutlineOf(
  known: KnownSecrets,
  folder: FolderName,
  entry: StoreFile,
  waiting: boolean,
  recap?: Recap,
): FileOutline {
  const name =
    entry.role === 'skill' ? entry.file.replace(/^skills\/|\/SKILL\.md$/g, '') : posix.basename(entry.file);
  return {
    folder,
    file: entry.file,
    kind: entry.role,
    title: titleOf(recap?.title ?? name, known),
    updatedAt: recap?.updatedAt ?? entry.modifiedAt,
    threadId: recap?.threadId,
    waiting: waiting || undefined,
  };
}

/** What keeps a short list from reading as "Codex remembers nothing". */
export function noticesOf(scope: Scope): Message[] {
  const { host, stores, store } = scope;
  const others = stores.all.filter(
    (other) => other !== store && storeFiles(host, other).some(({ role }) => role !== 'instructions'),
  );
  const waiting = unconsolidated(scope);
  return [
    ...(waiting ? [waiting] : []),
    ...others.map(({ version }): Message => ({ code: 'other-store-has-files', store: version })),
  ];
}

function unconsolidated(scope: Scope): Message | undefined {
  const waits = waitingIn(scope);
  const count = scope.snapshot.files.filter((entry) => entry.role === 'evidence' && waits(entry)).length;
  if (count === 0) return undefined;
  const cause = consolidationOf(scope)?.error;
  return cause
    ? { code: 'recaps-consolidation-failed', count, cause: titleOf(cause, scope.known) }
    : { code: 'recaps-unconsolidated', count };
}

function newestFirst(a: FileOutline, b: FileOutline): number {
  return b.updatedAt - a.updatedAt || b.file.localeCompare(a.file);
}
