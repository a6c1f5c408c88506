import { configOf } from '../codex/config-layers.ts';
import { type Stores, storesOf } from '../codex/stores.ts';
import { type Extractions, extractions } from '../codex/thread-jobs.ts';
import { forkParentOf, turnsOf } from '../codex/thread-log.ts';
import { newChoice } from '../codex/thread-mode.ts';
import { type ThreadRow, type ThreadRows, threadRows } from '../codex/thread-rows.ts';
import { choiceInEffect } from '../codex/thread-standing.ts';
import type { Host } from '../core/host.ts';
import { choicesOf, type ContributeChoice } from '../journal/choices.ts';
import type { Condition } from '../protocol/rules.ts';
import { liftsItself } from '../protocol/threads.ts';
import { settingsOf } from '../settings/resolve.ts';
import { clockOf, isRecent } from './state.ts';
import { under } from './under.ts';

/** Undefined is for what can't be told now. It neither excludes a thread nor lifts an exclusion. */
type Answer = boolean | undefined;

/** A fork is younger than its parent, unless the clock was set back between the two. */
const clockSlackMs = 24 * 3_600_000;

/**
 * The choices that would bring threads in line with these rules and with the threads that they were forked from.
 * A thread that has a choice of any other origin keeps it, and one that Codex could not use is left untouched.
 */
export function automaticChoices(host: Host, rules: readonly Condition[]): Map<string, ContributeChoice> {
  const changes = new Map<string, ContributeChoice>();
  const hasChoices = rules.length > 0 || choicesOf(host).contribute.size > 0;
  if (!hasChoices && !threadRows(host).rows.some((row) => row.mode === 'disabled')) return changes;

  const judge = new Judge(host, rules);
  for (const row of judge.table.rows) {
    const choice = judge.choiceOf(row.id);
    if (choice ? !liftsItself(choice.origin) : !judge.isOfUse(row)) continue;
    const origin = judge.reasonToExclude(row);
    const isExcluded = choice?.contributes === false;
    if (origin && !isExcluded) changes.set(row.id, newChoice(false, origin));
    else if (origin && choice && origin !== choice.origin) changes.set(row.id, { ...choice, origin });
    else if (origin === null && isExcluded) changes.set(row.id, newChoice(true, choice.origin));
  }
  return changes;
}

/** The threads that the user once included and that a new rule covers. The later wish wins, which is the rule. */
export function includedDespite(host: Host, rule: Condition): string[] {
  const judge = new Judge(host, [rule]);
  const ids: string[] = [];
  for (const row of judge.table.rows) {
    const choice = judge.choiceOf(row.id);
    if (choice?.origin !== 'user' || !choice.contributes) continue;
    if (judge.reasonToExclude(row) === 'rule') ids.push(row.id);
  }
  return ids;
}

class Judge {
  readonly table: ThreadRows;
  /** Whether Codex could extract the thread, or already has. */
  readonly isOfUse: (row: ThreadRow) => boolean;

  readonly #host: Host;
  readonly #stores: Stores;
  readonly #choices: ReadonlyMap<string, ContributeChoice>;
  readonly #outputs: Extractions['outputs'];
  readonly #privacyRules: ((row: ThreadRow) => boolean)[];
  readonly #leastTurns: number;
  /** No thread that has been idle since before this can have inherited an exclusion, so its log need not be opened. */
  readonly #firstHeirAt: number;
  readonly #inherited = new Map<string, Answer>();

  constructor(host: Host, rules: readonly Condition[]) {
    // Choices must hold while the config is broken too.
    const config = configOf(host, host.cwd);
    const clock = clockOf(settingsOf(config).values, Date.now());
    this.#host = host;
    this.#stores = storesOf(host, host.cwd, config);
    this.#choices = choicesOf(host).contribute;
    this.#privacyRules = rules.flatMap(privacyTest);
    this.#leastTurns = Math.max(0, ...rules.map((rule) => (rule.kind === 'short' ? rule.turns : 0)));
    this.table = threadRows(host, this.#stores);
    this.#firstHeirAt = this.#findFirstHeirAt();

    this.#outputs = extractions(host, this.#stores.active).outputs;
    this.isOfUse = (row) =>
      row.mode === 'enabled' &&
      (this.#outputs.has(row.id) || (row.interactive && !row.empty && !row.archived && isRecent(row, clock)));
  }

  choiceOf(threadId: string): ContributeChoice | undefined {
    const choice = this.#choices.get(threadId);
    return choice && choiceInEffect(choice, this.table.byId.get(threadId)?.mode, this.table.database);
  }

  /** Null if there is none, and undefined if that can't be told now. */
  reasonToExclude(row: ThreadRow): 'rule' | 'fork' | null | undefined {
    if (this.#isPrivate(row)) return 'rule';
    const inherits = this.#inherits(row);
    if (inherits) return 'fork';
    const isShort = this.#isShort(row);
    if (isShort) return 'rule';
    const origin = this.choiceOf(row.id)?.origin;
    return (origin === 'fork' ? inherits : isShort) === undefined ? undefined : null;
  }

  #isPrivate(row: ThreadRow): boolean {
    return this.#privacyRules.some((matches) => matches(row));
  }

  #isShort(row: ThreadRow): Answer {
    if (this.#leastTurns === 0) return false;
    const turns = turnsOf(this.#host, this.#stores, row, this.#leastTurns);
    return turns === undefined ? undefined : turns < this.#leastTurns;
  }

  #findFirstHeirAt(): number {
    let first = Infinity;
    for (const row of this.table.rows) {
      const choice = this.choiceOf(row.id);
      const isExcluded = choice ? !choice.contributes : row.mode === 'disabled';
      if (isExcluded || this.#isPrivate(row)) first = Math.min(first, heirsSince(choice) ?? row.createdAt);
    }
    for (const [id, choice] of this.#choices) {
      if (!choice.contributes && !this.table.byId.has(id)) first = Math.min(first, heirsSince(choice) ?? 0);
    }
    return first - clockSlackMs;
  }

  #inherits(fork: ThreadRow): Answer {
    if (fork.updatedAt < this.#firstHeirAt && this.choiceOf(fork.id)?.origin !== 'fork') return false;
    if (!this.#inherited.has(fork.id)) {
      // Ends the search, should logs ever name each other as parents.
      this.#inherited.set(fork.id, false);
      const parentId = forkParentOf(this.#host, fork);
      const answer = parentId === undefined ? undefined : parentId !== null && this.#passesOn(parentId, fork);
      this.#inherited.set(fork.id, answer);
    }
    return this.#inherited.get(fork.id);
  }

  #passesOn(parentId: string, fork: ThreadRow): Answer {
    const choice = this.choiceOf(parentId);
    if (choice && !liftsItself(choice.origin))
      return !choice.contributes && fork.createdAt >= (heirsSince(choice) ?? 0);
    const parent = this.table.byId.get(parentId);
    if (!parent) return choice?.contributes === false;
    if (!choice && this.#passesOnFromCodex(parent, fork)) return true;
    return this.#isPrivate(parent) || this.#inherits(parent);
  }

  /** An exclusion made in Codex has no date, so it keeps a fork from being read but drops no recap that exists. */
  #passesOnFromCodex(parent: ThreadRow, fork: ThreadRow): boolean {
    // Codex's mark of external context replaces an exclusion, without lifting it.
    if (this.choiceOf(fork.id)?.origin === 'fork') return parent.mode !== 'enabled';
    return parent.mode === 'disabled' && !this.#outputs.has(fork.id);
  }
}

/** An exclusion in bulk, or by a forget, has already dealt with the forks that there were then. */
function heirsSince(choice: ContributeChoice | undefined): number | undefined {
  return choice && choice.origin !== 'user' && !liftsItself(choice.origin) ? choice.chosenAt : undefined;
}

/** Rules on folder and provider are about what a thread holds, which its forks hold too. Its length is not. */
function privacyTest(rule: Condition): ((row: ThreadRow) => boolean)[] {
  if (rule.kind === 'short') return [];
  if (rule.kind === 'provider') return [(row) => row.provider.toLowerCase() === rule.provider.toLowerCase()];
  const isUnder = under(rule.folder);
  return [(row) => isUnder(row.cwd)];
}
