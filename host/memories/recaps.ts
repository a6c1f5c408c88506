import type { StoreFile } from '../codex/store-files.ts';
import type { StoreVersion } from '../protocol/core.ts';
import { cachedBy, type Snapshot } from './file-cache.ts';
import { parseMemoryFile } from './parse.ts';

/** What a recap says of itself in its first lines. */
export interface Recap {
  file: string;
  title?: string;
  threadId?: string;
  project?: string;
  updatedAt?: number;
}

export interface Recaps {
  byFile: ReadonlyMap<string, Recap>;
  byThread: ReadonlyMap<string, Recap>;
}

/** The header lines and the line after them, which is the title if there is one. */
const opening = /^(?:.+\r?\n){0,8}\s*.{0,1000}/;

const recapOf = cachedBy((_host, { file, text }: StoreFile, store: StoreVersion): Recap => {
  const { header, parts, passages } = parseMemoryFile(
    store,
    file,
    Buffer.from(opening.exec(text)?.[0] ?? ''),
  );
  const title = parts[0]?.title ?? passages.find(({ role }) => role === 'fact')?.text;
  return { file, title, threadId: header.threadIds[0], project: header.project, updatedAt: header.updatedAt };
});

/** Codex's recaps, and the edited copies that are kept as resources when a line is forgotten. */
export const recapsOf = cachedBy((host, { store, files }: Snapshot): Recaps => {
  const recaps = files
    .filter(
      (entry) =>
        entry.role === 'evidence' || (entry.role === 'resource' && /^\uFEFF?thread_id:/.test(entry.text)),
    )
    .map((entry) => recapOf(host, entry, store.version));
  return {
    byFile: new Map(recaps.map((recap) => [recap.file, recap])),
    byThread: new Map(recaps.flatMap((recap) => (recap.threadId ? [[recap.threadId, recap]] : []))),
  };
});
