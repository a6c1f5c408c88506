import { applyChoices, awaitingCodex, newChoice } from '../codex/thread-mode.ts';
import type { Call } from '../core/handlers.ts';
import { choicesOf, type ContributeChoice, recordContribute } from '../journal/choices.ts';
import { takeTurn } from '../journal/turn.ts';
import type { ChoiceOrigin, Thread } from '../protocol/threads.ts';
import { findThreads } from './list.ts';
import { newsOf, reconcile } from './reconcile.ts';

/** The user's own choice, which the threads' forks follow. */
export async function chooseContribute(
  call: Call,
  threadIds: readonly string[],
  contributes: boolean,
): Promise<Thread[]> {
  const { host } = call;
  const threads = await setContribute(call, threadIds, newChoice(contributes, 'user'));
  for (const news of newsOf(await reconcile(host, { isWorthTrying: () => false })))
    host.events.emit('notice', news);
  return threads;
}

/**
 * Gives the threads as read back. If Codex fails, the choices that it has not taken are withdrawn.
 * Only the wait for the turn can be cancelled, so that "cancelled" always means that nothing changed.
 */
async function setContribute(
  { host, cwd, signal, progress }: Call,
  threadIds: readonly string[],
  choice: ContributeChoice,
): Promise<Thread[]> {
  const ids = findThreads(host, cwd, threadIds).map((thread) => thread.id);
  if (ids.length === 0) return [];
  const work = async (): Promise<void> => {
    const before = choicesOf(host).contribute;
    recordContribute(
      host,
      ids.map((id) => [id, choice]),
    );
    try {
      await applyChoices(host, ids, { progress });
    } catch (error) {
      recordContribute(
        host,
        awaitingCodex(host, ids).map((id) => [id, before.get(id) ?? null]),
      );
      throw error;
    }
  };
  await takeTurn(host, work, signal);
  return findThreads(host, cwd, ids);
}

export function excludeThreads(
  call: Call,
  threadIds: readonly string[],
  origin: ChoiceOrigin,
): Promise<Thread[]> {
  return setContribute(call, threadIds, newChoice(false, origin));
}
