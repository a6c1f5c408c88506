import { configOf } from '../codex/config-layers.ts';
import { type Stores, storesOf } from '../codex/stores.ts';
import { type Extractions, extractions, nextConsolidationAt } from '../codex/thread-jobs.ts';
import { type ThreadRow, type ThreadRows, threadRows } from '../codex/thread-rows.ts';
import { awaitsCodex, standingOf } from '../codex/thread-standing.ts';
import { type Host, perHost } from '../core/host.ts';
import { type Choices, choicesOf } from '../journal/choices.ts';
import type { Thread } from '../protocol/threads.ts';
import { resolveSettings, type Settings } from '../settings/resolve.ts';
import { failureOf } from './failure.ts';
import { shortLine } from './short-line.ts';
import { type Clock, clockOf, type Facts, isDue, isUsable, nextExtraction, stateOf } from './state.ts';
import { isUsePending } from './use-pending.ts';

const titleLength = 80;
const titles = perHost(() => new WeakMap<ThreadRow, string>());

/** All threads at one moment, judged by the settings of one project. */
export class Survey {
  readonly table: ThreadRows;
  readonly stores: Stores;
  readonly settings: Settings;
  readonly clock: Clock;
  readonly choices: Choices;

  readonly #host: Host;
  readonly #titles: WeakMap<ThreadRow, string>;
  readonly #extractions: Extractions;
  #queue: Map<ThreadRow, number> | undefined;
  #nextInput: Set<string> | undefined;

  constructor(host: Host, cwd: string) {
    const config = configOf(host, cwd);
    this.settings = resolveSettings(host, cwd, config);
    this.stores = storesOf(host, cwd, config);
    this.table = threadRows(host, this.stores);
    this.clock = clockOf(this.settings.values, Date.now());
    this.choices = choicesOf(host);
    this.#host = host;
    this.#titles = titles(host);
    this.#extractions = extractions(host, this.stores.active);
  }

  factsOf(row: ThreadRow, { jobs, outputs }: Extractions = this.#extractions): Facts {
    return { row, job: jobs.get(row.id), output: outputs.get(row.id) };
  }

  describe(row: ThreadRow, facts = this.factsOf(row)): Thread {
    const thread: Thread = {
      id: row.id,
      title: this.#titleOf(row),
      cwd: row.cwd,
      provider: row.provider,
      updatedAt: row.updatedAt,
      contributes: row.mode === 'enabled',
      state: stateOf(facts, this.clock),
      eligibleAt: null,
    };
    this.#addExtraction(thread, facts);
    this.#addConsolidation(thread, facts);
    this.#addChoices(thread, row);
    return thread;
  }

  #addExtraction(thread: Thread, facts: Facts): void {
    const { row, job } = facts;
    const outlook = nextExtraction(facts, this.clock);
    if (thread.state === 'running' && job?.startedAt) thread.startedAt = job.startedAt;
    if (outlook === 'active') thread.eligibleAt = row.updatedAt + this.clock.idle;
    if (outlook === 'failed' && job) {
      thread.failure = failureOf(job);
      if (!thread.failure.final) thread.eligibleAt = job.retryAt;
    }
    if (outlook && isDue(facts, this.clock)) {
      this.#queue ??= this.#findQueue();
      thread.queuePosition = this.#queue.get(row);
      thread.perTurn = this.settings.enabled ? this.settings.values.max_rollouts_per_startup : 0;
    }
  }

  #addConsolidation(thread: Thread, { output }: Facts): void {
    if (!output) return;
    const isIn = output.selected && (output.selectedUpTo ?? Infinity) >= output.sourceUpdatedAt;
    const waits = thread.contributes
      ? !isIn && (this.#nextInput ??= this.#findNextInput()).has(thread.id)
      : output.selected;
    if (!waits) return;
    const earliest = nextConsolidationAt(this.#extractions.consolidation);
    thread.consolidationAt = earliest > this.clock.now ? earliest : 0;
  }

  #addChoices(thread: Thread, row: ThreadRow): void {
    const contribute = this.choices.contribute.get(row.id);
    const use = this.choices.use.get(row.id);
    if (!contribute && !use) return;
    thread.pending = [];
    if (contribute) {
      const standing = standingOf(contribute, row.mode, this.table.database);
      if (awaitsCodex(standing)) thread.pending.push('contribute');
      if (!contribute.contributes && standing !== 'overruled') thread.excludedBy = contribute.origin;
    }
    if (use) {
      thread.use = use.use;
      if (isUsePending(this.#host, row, use)) thread.pending.push('use');
    }
  }

  #titleOf(row: ThreadRow): string {
    const known = this.#titles.get(row);
    if (known !== undefined) return known;
    const title = shortLine(row.title, titleLength) || row.id;
    this.#titles.set(row, title);
    return title;
  }

  #findQueue(): Map<ThreadRow, number> {
    const due = this.table.rows.filter((row) => isDue(this.factsOf(row), this.clock));
    return new Map(due.map((row, index) => [row, index + 1]));
  }

  /** The threads whose recaps the next consolidation takes: the most cited, then the most recent. */
  #findNextInput(): Set<string> {
    const ranked = [...this.#extractions.outputs]
      .filter(([id, output]) => this.table.byId.get(id)?.mode === 'enabled' && isUsable(output, this.clock))
      .sort(
        ([, a], [, b]) =>
          b.usageCount - a.usageCount ||
          (b.lastUsage ?? b.sourceUpdatedAt) - (a.lastUsage ?? a.sourceUpdatedAt),
      );
    return new Set(
      ranked.slice(0, this.settings.values.max_raw_memories_for_consolidation).map(([id]) => id),
    );
  }
}
