import { relative, resolve, sep } from 'node:path';
import { holdsSummaryAfter, memoryEvents } from '../codex/rollout.ts';
import type { Citation, MemoryEvent } from '../codex/rollout-records.ts';
import { storeFiles } from '../codex/store-files.ts';
import { storesOf } from '../codex/stores.ts';
import { threadRows } from '../codex/thread-rows.ts';
import type { Host } from '../core/host.ts';
import type { CitedPassage, GivenSummary, ThreadMemories } from '../protocol/terminal.ts';
import { type KnownSecrets, knownSecrets } from '../secrets/known.ts';
import { findThread, findThreads } from '../threads/list.ts';
import { shortLine } from '../threads/short-line.ts';

const textLength = 300;

export async function threadMemories(host: Host, cwd: string, threadId: string): Promise<ThreadMemories> {
  const thread = findThread(host, cwd, threadId);
  const { byId } = threadRows(host);
  const row = byId.get(thread.id);
  const events = row ? await memoryEvents(host, row) : [];
  const citations = events.flatMap((event) => (event.kind === 'citation' ? event.citation : []));
  const citedIds = new Set(citations.flatMap(({ rolloutIds }) => rolloutIds).filter((id) => byId.has(id)));
  const known = knownSecrets(host);
  return {
    thread,
    holdsSummary: holdsSummaryAfter(events) ?? false,
    summaries: summariesIn(events, known),
    citations: passagesIn(host, cwd, citations, known),
    citedThreads: findThreads(host, cwd, [...citedIds]),
  };
}

function summariesIn(events: readonly MemoryEvent[], known: KnownSecrets): GivenSummary[] {
  return events
    .filter((event) => event.kind === 'summary')
    .filter(({ text }, index, all) => text !== all[index - 1]?.text)
    .map(({ at, text }) => ({ at, text: known.mask(text) }))
    .toReversed();
}

/** A path is the model's word, so it is only ever compared with the names of the stores' files. */
function passagesIn(
  host: Host,
  cwd: string,
  citations: readonly Citation[],
  known: KnownSecrets,
): CitedPassage[] {
  const files = storesOf(host, cwd).all.map((store) => ({
    store,
    names: new Set(storeFiles(host, store).map(({ file }) => file)),
  }));
  const locate = (path: string): Pick<CitedPassage, 'file' | 'store'> => {
    for (const { store, names } of files) {
      const file = relative(store.root, resolve(store.root, path)).replaceAll(sep, '/');
      if (names.has(file)) return { file, store: store.version };
    }
    return { file: shortLine(path, textLength, known), store: null };
  };
  const passages = new Map<string, CitedPassage>();
  for (const { path, lineStart, lineEnd, note } of citations.flatMap(({ entries }) => entries)) {
    const place = locate(path);
    const key = `${place.file}:${lineStart}-${lineEnd}`;
    const times = (passages.get(key)?.times ?? 0) + 1;
    passages.set(key, { ...place, lineStart, lineEnd, note: shortLine(note, textLength, known), times });
  }
  return [...passages.values()];
}
