import { join } from 'node:path';
import { requireOrdinary, statOf } from '../core/files.ts';
import type { Call } from '../core/handlers.ts';
import type { Host } from '../core/host.ts';
import { settleEach } from '../core/pool.ts';
import { choicesOf, type ContributeChoice, recordContribute } from '../journal/choices.ts';
import { takeTurn } from '../journal/turn.ts';
import { Failure, isFailure } from '../protocol/failure.ts';
import type { ChoiceOrigin } from '../protocol/threads.ts';
import { appServer } from './app-server.ts';
import { type ThreadRow, threadRows } from './thread-rows.ts';
import { awaitsCodex, choiceInEffect, standingOf } from './thread-standing.ts';
import { archiveAgain, whileUnarchived } from './unarchived.ts';

/** A thread's Contribute at one moment, as plain JSON, from which `restoreContributions` can bring it back. */
export interface Contribution {
  threadId: string;
  /** What Codex holds. */
  contributes: boolean;
  choice: ContributeChoice | null;
}

export interface ApplyOptions {
  /** Reaches an archived thread by unarchiving it for a moment, which moves its time of change. */
  unarchive?: boolean;
  progress?: Call['progress'] | undefined;
}

const threadIdPattern = /^[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;
const refusedForNow = /no rollout found|already has an active writer/;
/** More would not be faster, and would have more archived threads unarchived at a time. */
const threadsAtOnce = 32;
/** About a second of Codex's work. */
const threadsPerReport = 1000;

export function writerLocksFolder(host: Host): string {
  return join(host.home, 'thread-writer-locks');
}

/** Whether some Codex has the thread loaded, or had when it was killed. It may have no row yet. */
export function hasWriterLock(host: Host, threadId: string): boolean {
  return threadIdPattern.test(threadId) && !!statOf(join(writerLocksFolder(host), `${threadId}.lock`));
}

export function contributionsOf(host: Host, threadIds: readonly string[]): Contribution[] {
  const { byId, database } = threadRows(host);
  const choices = choicesOf(host).contribute;
  return threadIds.map((threadId) => {
    const mode = byId.get(threadId)?.mode;
    const choice = choices.get(threadId);
    return {
      threadId,
      contributes: (mode ?? 'enabled') === 'enabled',
      choice: choice ? choiceInEffect(choice, mode, database) : null,
    };
  });
}

export function newChoice(contributes: boolean, origin: ChoiceOrigin): ContributeChoice {
  return { contributes, origin, chosenAt: Date.now(), database: null };
}

/** Records a choice and hands it to Codex. Gives the threads for which it stays pending, for whatever cause. */
export function setContributions(
  host: Host,
  threadIds: readonly string[],
  options: ApplyOptions & { contributes: boolean; origin: ChoiceOrigin },
): Promise<string[]> {
  const choice = newChoice(options.contributes, options.origin);
  return takeTurn(host, () => {
    recordContribute(
      host,
      threadIds.map((id) => [id, choice]),
    );
    return applyOrKeep(host, threadIds, options);
  });
}

/** Takes back exclusions of one origin. A thread that was given another choice since keeps it. */
export function restoreContributions(
  host: Host,
  earlier: readonly Contribution[],
  { origin = 'change', ...options }: ApplyOptions & { origin?: ChoiceOrigin } = {},
): Promise<string[]> {
  return takeTurn(host, () => {
    const choices = choicesOf(host).contribute;
    const restored = earlier.filter(({ threadId }) => choices.get(threadId)?.origin === origin);
    recordContribute(
      host,
      restored.map(({ threadId, contributes, choice }) => [
        threadId,
        choice ? { ...choice, database: null } : contributes ? newChoice(true, origin) : null,
      ]),
    );
    return applyOrKeep(
      host,
      restored.map(({ threadId }) => threadId),
      options,
    );
  });
}

/**
 * Hands these threads' recorded choices to Codex, reads them back, and gives the threads that Codex refuses for
 * now. Any other error is thrown, with what was done by then recorded. The caller has the turn.
 */
export async function applyChoices(
  host: Host,
  threadIds: readonly string[],
  { unarchive = false, progress }: ApplyOptions = {},
): Promise<string[]> {
  const { byId } = threadRows(host);
  const choices = choicesOf(host).contribute;
  const rows = awaitingCodex(host, threadIds)
    .flatMap((id) => byId.get(id) ?? [])
    .filter((row) => unarchive || !row.archived);
  const results = await settleEach(rows, threadsAtOnce, (row, done) => {
    if (done > 0 && done % threadsPerReport === 0)
      progress?.({ code: 'setting-threads', done, count: rows.length });
    return setMode(host, row, choices.get(row.id)?.contributes === true);
  });
  if (rows.length > 0) host.changed('threads');
  confirmChoices(host, threadIds);
  await archiveAgain(host);

  const pending = awaitingCodex(host, threadIds);
  const stillPending = new Set(pending);
  for (const result of results) {
    if (result.status === 'rejected') throw result.reason;
    if (result.value && stillPending.has(result.value)) {
      throw new Failure({ code: 'mode-not-kept', threadId: result.value });
    }
  }
  return pending;
}

/** Those of these threads whose recorded choice Codex has yet to take. */
export function awaitingCodex(host: Host, threadIds: readonly string[]): string[] {
  const { byId, database } = threadRows(host);
  const choices = choicesOf(host).contribute;
  return threadIds.filter((id) => {
    const choice = choices.get(id);
    return choice && awaitsCodex(standingOf(choice, byId.get(id)?.mode, database));
  });
}

/** Notes in which database each choice holds. A lifted exclusion has then done its work, and goes. */
export function confirmChoices(host: Host, threadIds: readonly string[]): void {
  const { byId, database = null } = threadRows(host);
  const choices = choicesOf(host).contribute;
  recordContribute(
    host,
    threadIds.flatMap((id): [string, ContributeChoice | null][] => {
      const choice = choices.get(id);
      if (!choice || choice.database === database) return [];
      if (standingOf(choice, byId.get(id)?.mode, database ?? undefined) !== 'held') return [];
      return [[id, choice.contributes && choice.origin !== 'user' ? null : { ...choice, database }]];
    }),
  );
}

async function applyOrKeep(
  host: Host,
  threadIds: readonly string[],
  options: ApplyOptions,
): Promise<string[]> {
  try {
    // Left pending, the choice for an archived thread would wait until its user unarchives it.
    return await applyChoices(host, threadIds, options).catch((error: unknown) =>
      isFailure(error, 'codex-stopped') ? applyChoices(host, threadIds, options) : Promise.reject(error),
    );
  } catch (error) {
    if (!isFailure(error, 'codex-missing', 'codex-too-old', 'codex-stopped', 'codex-refused')) throw error;
    return awaitingCodex(host, threadIds);
  }
}

/** Gives the thread's id if Codex accepted. */
async function setMode(host: Host, row: ThreadRow, contributes: boolean): Promise<string | undefined> {
  // Codex would wait on a pipe until it is killed.
  requireOrdinary(row.rolloutPath);
  const threadId = row.id;
  const set = (): Promise<unknown> =>
    appServer(host).request('thread/memoryMode/set', {
      threadId,
      mode: contributes ? 'enabled' : 'disabled',
    });
  try {
    await (row.archived ? whileUnarchived(host, threadId, set) : set());
    return threadId;
  } catch (error) {
    const reason = isFailure(error) ? error.reason : undefined;
    if (reason?.code === 'codex-refused' && refusedForNow.test(reason.cause)) return undefined;
    throw error;
  }
}
