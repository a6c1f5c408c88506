import { t } from '@vscode/l10n';
import type { HostConnection } from '../../client/host-connection.ts';
import { type Thread, wantsToContribute } from '../../host/protocol/threads.ts';
import { rulesChangeSentences } from '../../host/protocol/wording/rules.ts';
import { contributionOutcome } from '../../host/protocol/wording/thread-state.ts';
import { inform } from '../ui/dialogs.ts';
import { withProgress } from '../ui/progress.ts';

/** Acts at once, then says what changed and offers to take it back. */
export async function setContribute(
  host: HostConnection,
  chosen: readonly Thread[],
  contributes: boolean,
): Promise<void> {
  const threadIds = chosen
    .filter((thread) => wantsToContribute(thread) !== contributes)
    .map((thread) => thread.id);
  const send = async (value: boolean): Promise<string> => {
    const { threads } = await withProgress(
      value ? t('Including threads') : t('Excluding threads'),
      (options) => host.request('memories/contributeMany', { threadIds, contributes: value }, options),
    );
    return outcomeOf(threads);
  };
  const undo = async (): Promise<void> => inform(await send(!contributes));
  inform(await send(contributes), threadIds.length > 0 ? { [t('Undo')]: undo } : {});
}

function outcomeOf(threads: readonly Thread[]): string {
  const [first] = threads;
  if (first && threads.length === 1) return contributionOutcome(first);
  const idsOf = (test: (thread: Thread) => unknown): string[] =>
    threads.filter(test).map((thread) => thread.id);
  const leaving = idsOf((thread) => !thread.contributes && thread.consolidationAt !== undefined).length;
  return [
    ...rulesChangeSentences({
      excluded: idsOf((thread) => !wantsToContribute(thread)),
      lifted: idsOf(wantsToContribute),
      pending: idsOf((thread) => thread.pending?.includes('contribute')),
    }),
    ...(leaving > 0
      ? [t('Remembered ones, whose memories go at the next consolidation: {count}.', { count: leaving })]
      : []),
  ].join(' ');
}
