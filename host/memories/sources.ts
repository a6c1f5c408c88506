import { extractions, type Job } from '../codex/thread-jobs.ts';
import { threadRows } from '../codex/thread-rows.ts';
import { isFailure } from '../protocol/failure.ts';
import type { SourceThread } from '../protocol/memories.ts';
import type { KnownSecrets } from '../secrets/known.ts';
import { shortLine } from '../threads/short-line.ts';
import { recapsOf } from './recaps.ts';
import type { Scope } from './scope.ts';

/** What is known of these threads: from Codex's databases and, for those it no longer has, from their recaps. */
export function sourceThreadsOf(
  { host, stores, store, snapshot, known }: Scope,
  ids: Iterable<string>,
): SourceThread[] {
  const rows = ifReadable(() => threadRows(host, stores).byId);
  const outputs = ifReadable(() => extractions(host, store).outputs);
  const recaps = recapsOf(host, snapshot).byThread;
  return Array.from(ids, (id) => {
    const [row, output, recap] = [rows?.get(id), outputs?.get(id), recaps.get(id)];
    const title = row?.title || recap?.title;
    return {
      id,
      title: title && titleOf(title, known),
      recap: recap?.file,
      updatedAt: recap?.updatedAt ?? row?.updatedAt,
      uses: output?.usageCount,
      lastUsedAt: output?.lastUsage ?? undefined,
    };
  });
}

export function consolidationOf({ host, store }: Scope): Job | undefined {
  return ifReadable(() => extractions(host, store).consolidation);
}

export function titleOf(text: string, known: KnownSecrets): string {
  return shortLine(text, 120, known);
}

/** The files can be browsed without the databases, whose faults the Threads view and the doctor report. */
function ifReadable<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (isFailure(error, 'database-unreadable', 'schema-unknown', 'sqlite-missing')) return undefined;
    throw error;
  }
}
