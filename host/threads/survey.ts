import { configOf } from '../codex/config-layers.ts';
import { type Stores, storesOf } from '../codex/stores.ts';
import { type Extractions, extractions, nextConsolidationAt } from '../codex/thread-jobs.ts';
import { type ThreadRow, type ThreadRows, threadRows } from '../codex/thread-rows.ts';
import { awaitsCodex, standingOf } from '../codex/thread-standing.ts';
import { type Host, perHost } from '../core/host.ts';
import { Memo } from '../core/memo.ts';
import { type Choices, choicesOf } from '../journal/choices.ts';
import type { Thread, ThreadList } from '../protocol/threads.ts';
import { type KnownSecrets, knownSecrets } from '../secrets/known.ts';
import { resolveSettings, type Settings } from '../settings/resolve.ts';
import { failureOf } from './failure.ts';
import { shortLine } from './short-line.ts';
import {
  type Clock,
  clockOf,
  type Facts,
  isDue,
  isUnsettled,
  isUsable,
  nextChangeOf,
  nextExtraction,
  stateOf,
} from './state.ts';
import { isUsePending } from './use-pending.ts';

/** What follows from one thread's facts alone. It is kept while those and the settings stay, up to `staleAt`. */
interface Verdict {
  facts: Facts;
  isDue: boolean;
  isUnsettled: boolean;
  staleAt: number;
  thread: Thread | undefined;
  /** What the thread's title was masked with. */
  maskedWith: KnownSecrets | undefined;
}

const titleLength = 80;
const verdicts = perHost(() => new Memo<WeakMap<ThreadRow, Verdict>>());

/** All threads at one moment, judged by the settings of one project. */
export class Survey {
  readonly table: ThreadRows;
  readonly stores: Stores;
  readonly settings: Settings;
  readonly clock: Clock;
  readonly choices: Choices;

  readonly #host: Host;
  readonly #verdicts: WeakMap<ThreadRow, Verdict>;
  readonly #extractions: Extractions;
  #queue: Map<ThreadRow, number> | undefined;
  #nextInput: Set<string> | undefined;
  #known: KnownSecrets | undefined;

  /** A broken config is an error, unless the caller brings the settings that can still be read. */
  constructor(host: Host, cwd: string, settings?: Settings) {
    const config = configOf(host, cwd);
    this.settings = settings ?? resolveSettings(host, cwd, config);
    this.stores = storesOf(host, cwd, config);
    this.table = threadRows(host, this.stores);
    this.clock = clockOf(this.settings.values, Date.now());
    this.choices = choicesOf(host);
    this.#host = host;
    this.#extractions = extractions(host, this.stores.active);
    const basis = JSON.stringify([this.#extractions.version, this.settings.values]);
    this.#verdicts = verdicts(host).get(basis, () => new WeakMap());
  }

  factsOf(row: ThreadRow, { jobs, outputs }: Extractions = this.#extractions): Facts {
    return { row, job: jobs.get(row.id), output: outputs.get(row.id) };
  }

  /** The object may be shared with other callers. */
  describe(row: ThreadRow): Thread {
    const verdict = this.#verdictOn(row);
    return this.#describe(verdict, verdict.isDue ? (this.#queue ??= this.#findQueue()).get(row) : undefined);
  }

  /** In one pass. Threads that are not wanted still count for the queue, and for when it moves. */
  list(isWanted: (cwd: string) => boolean): ThreadList {
    const threads: Thread[] = [];
    let staleAt = Infinity;
    let queued = 0;
    for (const row of this.table.rows) {
      const verdict = this.#verdictOn(row);
      const position = verdict.isDue ? ++queued : undefined;
      if (verdict.staleAt < staleAt) staleAt = verdict.staleAt;
      if (isWanted(row.cwd)) threads.push(this.#describe(verdict, position));
    }
    return { threads, staleAt: staleAt === Infinity ? null : staleAt };
  }

  #describe(verdict: Verdict, queuePosition: number | undefined): Thread {
    const known = (this.#known ??= knownSecrets(this.#host));
    if (verdict.maskedWith !== known) verdict.thread = undefined;
    verdict.maskedWith = known;
    const own = (verdict.thread ??= this.#describeAlone(verdict.facts, known));
    const hasChoices = this.choices.contribute.has(own.id) || this.choices.use.has(own.id);
    if (!queuePosition && !verdict.isUnsettled && !hasChoices) return own;

    const perTurn = this.settings.enabled ? this.settings.values.max_rollouts_per_startup : 0;
    const thread = Object.assign({}, own, queuePosition && { queuePosition, perTurn });
    if (verdict.isUnsettled) this.#addConsolidation(thread);
    if (hasChoices) this.#addChoices(thread, verdict.facts.row);
    return thread;
  }

  #verdictOn(row: ThreadRow): Verdict {
    const known = this.#verdicts.get(row);
    if (known && known.staleAt > this.clock.now) return known;
    const facts = this.factsOf(row);
    const verdict = {
      facts,
      isDue: isDue(facts, this.clock),
      isUnsettled: isUnsettled(facts),
      staleAt: nextChangeOf(facts, this.clock),
      thread: undefined,
      maskedWith: undefined,
    };
    this.#verdicts.set(row, verdict);
    return verdict;
  }

  #describeAlone(facts: Facts, known: KnownSecrets): Thread {
    const { row, job } = facts;
    const outlook = nextExtraction(facts, this.clock);
    const thread: Thread = {
      id: row.id,
      title: shortLine(row.title, titleLength, known) || row.id,
      cwd: row.cwd,
      provider: row.provider,
      updatedAt: row.updatedAt,
      contributes: row.mode === 'enabled',
      state: stateOf(facts, this.clock),
      eligibleAt: outlook === 'active' ? row.updatedAt + this.clock.idle : null,
    };
    if (thread.state === 'running' && job?.startedAt) thread.startedAt = job.startedAt;
    if (outlook === 'failed' && job) {
      thread.failure = failureOf(job);
      if (!thread.failure.final) thread.eligibleAt = job.retryAt;
    }
    return thread;
  }

  #addConsolidation(thread: Thread): void {
    if (thread.contributes && !(this.#nextInput ??= this.#findNextInput()).has(thread.id)) return;
    const earliest = nextConsolidationAt(this.#extractions.consolidation);
    thread.consolidationAt = earliest > this.clock.now ? earliest : 0;
  }

  #addChoices(thread: Thread, row: ThreadRow): void {
    const contribute = this.choices.contribute.get(row.id);
    const use = this.choices.use.get(row.id);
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

  #findQueue(): Map<ThreadRow, number> {
    const due = this.table.rows.filter((row) => this.#verdictOn(row).isDue);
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
