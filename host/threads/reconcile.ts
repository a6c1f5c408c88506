import { applyChoices, confirmChoices, hasWriterLock } from '../codex/thread-mode.ts';
import { threadRows } from '../codex/thread-rows.ts';
import { choiceInEffect, type Standing, standingOf } from '../codex/thread-standing.ts';
import type { Call } from '../core/handlers.ts';
import type { Host } from '../core/host.ts';
import { choicesOf, type ContributeChoice, recordContribute } from '../journal/choices.ts';
import { rulesOf } from '../journal/rules.ts';
import { takeTurn } from '../journal/turn.ts';
import type { Message } from '../protocol/messages.ts';
import { automaticChoices } from './automatic.ts';

/** Thread ids. */
export interface Reconciliation {
  /** Excluded again after Codex rebuilt its database. */
  restored: string[];
  /** Pending choices that Codex has now taken. */
  applied: string[];
  /** Newly excluded by a rule, and as forks. */
  ruled: string[];
  forks: string[];
  /** No longer excluded, because the reason has gone. */
  lifted: string[];
  /** All choices that Codex has yet to take. */
  pending: string[];
}

interface Options {
  /** Can spare Codex a choice that it has just refused. */
  isWorthTrying?: (threadId: string) => boolean;
  progress?: Call['progress'];
}

interface Plan {
  lost: string[];
  pending: string[];
  /** In force, but not yet noted for this database. */
  unconfirmed: string[];
  /** Later choices that the user made in Codex. */
  adopted: [string, ContributeChoice][];
  automatic: Map<string, ContributeChoice>;
}

/**
 * Makes Codex hold what the journal's choices and rules say, and has forks follow their parents. It takes the turn,
 * and starts Codex, only if there is something to do.
 */
export async function reconcile(
  host: Host,
  { isWorthTrying = () => true, progress }: Options = {},
): Promise<Reconciliation> {
  const { lost, pending, unconfirmed, adopted, automatic } = planOf(host);
  const awaiting = [...lost, ...pending];
  const tried = new Set(awaiting.filter(isWorthTrying));
  if (tried.size + unconfirmed.length + adopted.length + automatic.size === 0) {
    return { restored: [], applied: [], ruled: [], forks: [], lifted: [], pending: awaiting };
  }
  const spared = new Set(awaiting.filter((id) => !tried.has(id)));
  // Another host may have done the work while this one waited, so the plan is made again.
  return takeTurn(host, () => carryOut(host, planOf(host), spared, progress));
}

/** Rules are left out: they act on thread after thread, as the user asked, and each row says so. */
export function newsOf({ restored, applied, forks }: Reconciliation): Message[] {
  const news = [
    { code: 'exclusions-restored', count: restored.length },
    { code: 'choices-applied', count: applied.length },
    { code: 'forks-excluded', count: forks.length },
  ] as const;
  return news.filter(({ count }) => count > 0);
}

function planOf(host: Host): Plan {
  const automatic = automaticChoices(host, rulesOf(host));
  const { byId, database } = threadRows(host);
  const choices = [...choicesOf(host).contribute];
  const that = (standing: Standing): [string, ContributeChoice][] =>
    choices.filter(([id, choice]) => standingOf(choice, byId.get(id)?.mode, database) === standing);
  return {
    lost: that('lost').map(([id]) => id),
    // A thread with neither a row nor a lock was deleted, or never got a message.
    pending: that('pending').flatMap(([id]) => (byId.has(id) || hasWriterLock(host, id) ? id : [])),
    unconfirmed: that('held').flatMap(([id, choice]) => (choice.database === database ? [] : id)),
    adopted: that('overruled').map(([id, choice]) => [
      id,
      choiceInEffect(choice, byId.get(id)?.mode, database),
    ]),
    automatic,
  };
}

async function carryOut(
  host: Host,
  plan: Plan,
  spared: Set<string>,
  progress: Options['progress'],
): Promise<Reconciliation> {
  const before = choicesOf(host).contribute;
  recordContribute(host, [...plan.adopted, ...plan.automatic]);
  confirmChoices(host, plan.unconfirmed);

  const earlier = [...plan.lost, ...plan.pending].filter((id) => !plan.automatic.has(id));
  const tried = [...earlier.filter((id) => !spared.has(id)), ...plan.automatic.keys()];
  const refused = await applyChoices(host, tried, { progress });
  const pending = new Set([...refused, ...earlier.filter((id) => spared.has(id))]);

  const isTaken = (id: string): boolean => !pending.has(id) && !plan.automatic.has(id);
  const turned = [...plan.automatic].filter(
    ([id, choice]) => choice.contributes !== before.get(id)?.contributes,
  );
  const idsOf = (test: (choice: ContributeChoice) => boolean): string[] =>
    turned.flatMap(([id, choice]) => (test(choice) ? id : []));
  return {
    restored: plan.lost.filter(isTaken),
    applied: plan.pending.filter(isTaken),
    ruled: idsOf((choice) => !choice.contributes && choice.origin === 'rule'),
    forks: idsOf((choice) => !choice.contributes && choice.origin === 'fork'),
    lifted: idsOf((choice) => choice.contributes),
    pending: [...pending],
  };
}
