import type { StoreFile } from '../codex/store-files.ts';
import { readBlocks } from './blocks.ts';
import { cachedBy, type Snapshot } from './file-cache.ts';
import { outlineOf } from './outline.ts';
import { splitTags, Tracer } from './provenance.ts';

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

const recapOf = cachedBy((_host, { file, role, text }: StoreFile): Recap => {
  const outline = outlineOf(readBlocks(file, Buffer.from(opening.exec(text)?.[0] ?? '')).blocks);
  const { threadIds, project, updatedAt } = new Tracer(role, outline).ofSection(outline.root);
  const fact = outline.items.find((item) => item.role === 'fact');
  const title = outline.sections[0]?.title ?? (fact && splitTags(fact.text).text);
  return { file, title, threadId: threadIds[0], project, updatedAt };
});

/** Codex's recaps, and the edited copies that are kept as resources when a line is forgotten. */
export const recapsOf = cachedBy((host, { files }: Snapshot): Recaps => {
  const recaps = files
    .filter(
      (entry) =>
        entry.role === 'evidence' || (entry.role === 'resource' && /^\uFEFF?thread_id:/.test(entry.text)),
    )
    .map((entry) => recapOf(host, entry));
  return {
    byFile: new Map(recaps.map((recap) => [recap.file, recap])),
    byThread: new Map(recaps.flatMap((recap) => (recap.threadId ? [[recap.threadId, recap]] : []))),
  };
});
