import { resourcePath } from '../changes/resources.ts';
import type { StoreView } from '../changes/store-view.ts';
import type { StoreFile } from '../codex/store-files.ts';
import { waitingOutputs } from '../codex/waiting-outputs.ts';
import type { Host } from '../core/host.ts';
import { entriesIn } from '../memories/entries.ts';
import { cachedBy, snapshotOf } from '../memories/file-cache.ts';
import { type MemoryDocument, type Part, type Passage, parseMemoryFile } from '../memories/parse.ts';
import { documentOf, passagesIn } from '../memories/passages.ts';
import { uuidPattern } from '../memories/references.ts';
import type { StoreVersion } from '../protocol/core.ts';
import { type KnownSecrets, knownSecrets } from '../secrets/known.ts';
import type { Range } from './ranges.ts';

/** A parsed file of a store, or an extraction that Codex has yet to write to one. */
export interface Sheet extends MemoryDocument {
  store: StoreVersion;
  bytes(): Buffer;
  /** A passage or title, fit to leave the host. Only its whole file tells that a line is part of a private key. */
  masked(said: { text: string; passage?: Passage }): string;
  /** It is only in Codex's database, and `file` is where we would keep it. */
  waiting: boolean;
}

interface ThreadRange extends Range {
  threadId: string;
}

/** Where a thread's recap, or its part of the raw memories, is kept once the thread is excluded. */
export function keptFile(threadId: string, part: 'recap' | 'raw'): string {
  return resourcePath(`thread-${threadId}${part === 'raw' ? '-raw' : ''}`);
}

type FileTest = (entry: StoreFile, view: StoreView) => boolean;

/** All that a later thread or consolidation can read, of each store. A file that is not wanted is not parsed. */
export function sheetsOf(host: Host, views: StoreView[], isWanted: FileTest = () => true): Sheet[] {
  const known = knownSecrets(host);
  return views.flatMap((view) => [
    ...storedSheets(host, view, known, isWanted),
    ...waitingSheets(host, view, known),
  ]);
}

function storedSheets(host: Host, view: StoreView, known: KnownSecrets, isWanted: FileTest): Sheet[] {
  const snapshot = snapshotOf(host, view);
  const textsOf = cachedBy(
    (_host, entry: StoreFile) =>
      new Map(entriesIn({ host, snapshot, known }, entry).map(({ id, text }) => [id, text])),
  );
  return snapshot.files
    .filter((entry) => !entry.problem && entry.role !== 'leftover' && isWanted(entry, view))
    .map((entry) => ({
      ...documentOf(host, entry, view.version),
      passages: passagesIn(host, snapshot, entry),
      store: view.version,
      bytes: () => view.read(entry.file) ?? Buffer.alloc(0),
      masked: ({ text, passage }) =>
        passage ? (textsOf(host, entry).get(passage.id) ?? '') : known.mask(text),
      waiting: false,
    }));
}

function waitingSheets(host: Host, view: StoreView, known: KnownSecrets): Sheet[] {
  return waitingOutputs(host, view).flatMap((output) =>
    (['recap', 'raw'] as const)
      .filter((part) => output[part] !== '')
      .map((part) => {
        const bytes = Buffer.from(output[part]);
        const document = parseMemoryFile(view.version, keptFile(output.threadId, part), bytes);
        return {
          ...document,
          store: view.version,
          bytes: () => bytes,
          masked: ({ text }) => known.mask(text),
          waiting: true,
        };
      }),
  );
}

/** Every id in a text that may be a thread's. It tells without parsing which threads a file is not about. */
export function idsIn(text: string): string[] {
  return (text.match(uuidPattern) ?? []).map((id) => id.toLowerCase());
}

/** The thread that a whole sheet is about: a recap's, or a kept copy's. */
export function threadOf({ kind, header, parts }: Sheet): string | undefined {
  if (kind !== 'evidence' && kind !== 'resource') return undefined;
  return header.threadIds[0] ?? parts.find(isThreadHeading)?.threadIds[0];
}

/** Each thread's part of the raw memories. It runs to the next, whatever headings the model put in it. */
export function threadRanges({ kind, parts }: MemoryDocument): ThreadRange[] {
  const headings = kind === 'recent' ? parts.filter(isThreadHeading) : [];
  return headings.map(({ start, threadIds }, at) => ({
    start,
    end: headings[at + 1]?.start ?? Infinity,
    threadId: threadIds.at(-1) ?? '',
  }));
}

/** Codex writes these anew from its database for each consolidation, so an edit in place would not last. */
export function isRegenerated({ kind, waiting }: Sheet): boolean {
  return waiting || kind === 'evidence' || kind === 'recent';
}

/** Consolidation writes these from all the others. */
export function isDerived({ kind }: Pick<Sheet, 'kind'>): boolean {
  return kind === 'summary' || kind === 'durable' || kind === 'skill';
}

function isThreadHeading({ title, threadIds }: Part): boolean {
  return title.startsWith('Thread ') && threadIds.length > 0;
}
