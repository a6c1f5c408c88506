import type { Output } from '../codex/thread-jobs.ts';
import { entriesIn } from '../memories/entries.ts';
import { recapsOf } from '../memories/recaps.ts';
import { type Scope, scopeOf } from '../memories/scope.ts';
import { sourceThreadsOf, titleOf } from '../memories/sources.ts';
import type { Overview, Ranking } from '../protocol/overview.ts';
import { clockOf } from '../threads/state.ts';
import type { Exam } from './exam.ts';

const shown = 4;

export function usageOf({ host, stores, extractions, settings, now }: Exam): NonNullable<Overview['usage']> {
  const scope = scopeOf(host, stores);
  const recaps = recapsOf(host, scope.snapshot).byThread;
  const { maxUnused } = clockOf(settings.values, now);
  const expiryOf = (output: Output): number => (output.lastUsage ?? output.sourceUpdatedAt) + maxUnused;
  // A forgotten thread keeps its row, but not its recap.
  const ranked = [...extractions.outputs]
    .filter(([id, { selected }]) => selected && recaps.has(id))
    .toSorted(([, a], [, b]) => b.usageCount - a.usageCount || expiryOf(a) - expiryOf(b));

  const rankingOf = (outputs: [string, Output][]): Ranking => ({
    threadIds: outputs.map(([id]) => id),
    top: outputs.slice(0, shown).map(([threadId, output]) => ({
      threadId,
      ...wordsOf(scope, threadId),
      uses: output.usageCount,
      expiresAt: expiryOf(output),
    })),
  });
  return {
    used: rankingOf(ranked.filter(([, { usageCount }]) => usageCount > 0)),
    unused: rankingOf(ranked.filter(([, { usageCount }]) => usageCount === 0)),
  };
}

function wordsOf(scope: Scope, threadId: string): { title: string; excerpt: string } {
  const { snapshot, known } = scope;
  const [thread] = sourceThreadsOf(scope, [threadId]);
  const recap = snapshot.byName.get(thread?.recap ?? '');
  const fact = recap && entriesIn(scope, recap, ({ role }) => role === 'fact')[0];
  return { title: thread?.title ?? threadId, excerpt: titleOf(fact?.text ?? '', known) };
}
