import type { Host } from '../core/host.ts';
import type { Link } from '../protocol/memories.ts';
import type { Snapshot } from './file-cache.ts';
import { lineBreak } from './lines.ts';
import { recapsOf } from './recaps.ts';
import { declaredThreadIds, fileReferences, uuidPattern } from './references.ts';

/** The names in a text that lead somewhere: files that the store has, and threads. */
export function linksIn(host: Host, snapshot: Snapshot, file: string): Link[] {
  const { byThread } = recapsOf(host, snapshot);
  const text = snapshot.byName.get(file)?.text.replace(/^\uFEFF/, '') ?? '';
  const declared = new Set(declaredThreadIds(text));

  return text.split(lineBreak).flatMap((words, index) => {
    const line = index + 1;
    const files = fileReferences(words).filter((reference) => snapshot.byName.has(reference.file));
    const links: Link[] = files.map(({ file: target, index: column, length }) => ({
      line,
      column,
      length,
      file: target,
    }));
    for (const { 0: id, index: column } of words.matchAll(uuidPattern)) {
      const threadId = id.toLowerCase();
      const recap = byThread.get(threadId)?.file;
      // An id after a hyphen is part of a file's name.
      if (words[column - 1] === '-' || !(recap || declared.has(threadId))) continue;
      links.push({ line, column, length: id.length, threadId, file: recap === file ? undefined : recap });
    }
    return links;
  });
}
