import { resolve } from 'node:path';
import { requireCodex } from '../codex/binary.ts';
import { newChoice } from '../codex/thread-mode.ts';
import { threadRows } from '../codex/thread-rows.ts';
import { statOf } from '../core/files.ts';
import type { Call, Handlers } from '../core/handlers.ts';
import { expandTilde } from '../core/host.ts';
import { recordContribute } from '../journal/choices.ts';
import { deleteRule, rulesOf, storeRule } from '../journal/rules.ts';
import { takeTurn } from '../journal/turn.ts';
import { Failure } from '../protocol/failure.ts';
import type { Condition, RulesChange, rulesRequests } from '../protocol/rules.ts';
import { automaticChoices, includedDespite } from '../threads/automatic.ts';
import { findThreads } from '../threads/list.ts';
import { reconcile } from '../threads/reconcile.ts';
import { under } from '../threads/under.ts';

export const handlers: Handlers<typeof rulesRequests> = {
  'memories/rules': (_, { host }) => ({ rules: rulesOf(host) }),

  'memories/previewRule': (params, call) => {
    const { host, cwd } = call;
    const condition = resolved(params.condition, call);
    const others = rulesOf(host).filter((rule) => rule.kind !== 'short' || condition.kind !== 'short');
    const choices = automaticChoices(host, [...others, condition]);
    const excluded = [...choices].flatMap(([id, choice]) => (choice.contributes ? [] : id));
    const ids = [...excluded, ...includedDespite(host, condition)];
    return { condition, threads: findThreads(host, cwd, ids).filter((thread) => thread.contributes) };
  },

  'memories/addRule': (params, call) => {
    const condition = resolved(params.condition, call);
    const { host } = call;
    return changeRules(call, () => {
      const overridden = includedDespite(host, condition);
      storeRule(host, condition);
      recordContribute(
        host,
        overridden.map((id) => [id, newChoice(false, 'rule')]),
      );
      return overridden;
    });
  },

  'memories/removeRule': ({ id }, call) => {
    const { host } = call;
    if (!rulesOf(host).some((rule) => rule.id === id)) throw new Failure({ code: 'rule-not-found', id });
    return changeRules(call, () => {
      deleteRule(host, id);
      return [];
    });
  },
};

/** `change` gives the threads whose exclusion it has recorded itself. */
function changeRules({ host, signal, progress }: Call, change: () => string[]): Promise<RulesChange> {
  requireCodex(host);
  const work = async (): Promise<RulesChange> => {
    const recorded = change();
    const { ruled, forks, lifted, pending } = await reconcile(host, { progress });
    const excluded = [...recorded, ...ruled, ...forks];
    const changed = new Set([...excluded, ...lifted]);
    return { rules: rulesOf(host), excluded, lifted, pending: pending.filter((id) => changed.has(id)) };
  };
  return takeTurn(host, work, signal);
}

/** A mistyped folder would protect nothing while seeming to, so it must exist or have held a thread. */
function resolved(condition: Condition, { host, cwd }: Call): Condition {
  if (condition.kind !== 'folder') return condition;
  const folder = resolve(cwd, expandTilde(condition.folder));
  const isUnder = under(folder);
  if (!statOf(folder)?.isDirectory() && !threadRows(host).rows.some((row) => isUnder(row.cwd))) {
    throw new Failure({ code: 'rule-folder-missing', folder });
  }
  return { kind: 'folder', folder };
}
