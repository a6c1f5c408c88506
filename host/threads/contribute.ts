import { applyChoices, awaitingCodex, newChoice } from '../codex/thread-mode.ts';
import type { Host } from '../core/host.ts';
import { choicesOf, type ContributeChoice, recordContribute } from '../journal/choices.ts';
import { takeTurn } from '../journal/turn.ts';
import type { ChoiceOrigin, Thread } from '../protocol/threads.ts';
import { findThreads } from './list.ts';
import { newsOf, reconcile } from './reconcile.ts';

/** The user's own choice, which the threads' forks follow. */
export async function chooseContribute(
  host: Host,
  cwd: string,
  threadIds: readonly string[],
  contributes: boolean,
): Promise<Thread[]> {
  const threads = await setContribute(host, cwd, threadIds, newChoice(contributes, 'user'));
  for (const news of newsOf(await reconcile(host, () => false))) host.events.emit('notice', news);
  return threads;
}

/** Gives the threads as read back. If Codex fails, the choices that it has not taken are withdrawn. */
async function setContribute(
  host: Host,
  cwd: string,
  threadIds: readonly string[],
  choice: ContributeChoice,
): Promise<Thread[]> {
  const ids = findThreads(host, cwd, threadIds).map((thread) => thread.id);
  if (ids.length === 0) return [];
  await takeTurn(host, async () => {
    const before = choicesOf(host).contribute;
    recordContribute(
      host,
      ids.map((id) => [id, choice]),
    );
    try {
      await applyChoices(host, ids);
    } catch (error) {
      recordContribute(
        host,
        awaitingCodex(host, ids).map((id) => [id, before.get(id) ?? null]),
      );
      throw error;
    }
  });
  return findThreads(host, cwd, ids);
}

export function excludeThreads(
  host: Host,
  cwd: string,
  threadIds: readonly string[],
  origin: ChoiceOrigin,
): Promise<Thread[]> {
  return setContribute(host, cwd, threadIds, newChoice(false, origin));
}
