import { extractions, type Job, nextConsolidationAt } from '../codex/thread-jobs.ts';
import type { Host } from '../core/host.ts';
import type { Message } from '../protocol/messages.ts';
import { isDue, isRunning, nextExtraction } from '../threads/state.ts';
import { Survey } from '../threads/survey.ts';

/** The most that Codex takes in one run. */
const mostThreads = 128;

/** What Codex's pipeline would do if it started now. */
export class Outlook {
  readonly survey: Survey;
  readonly ready: number;
  readonly #running: number;
  readonly #consolidation: Job | undefined;

  constructor(host: Host, cwd: string) {
    this.survey = new Survey(host, cwd);
    const { jobs, consolidation } = extractions(host, this.survey.stores.active);
    const { table, clock } = this.survey;
    this.ready = table.rows.filter((row) => isDue(this.survey.factsOf(row), clock)).length;
    this.#running = [...jobs.values()].filter((job) => isRunning(job, clock)).length;
    this.#consolidation = consolidation;
  }

  limit(all: boolean): number {
    return all ? mostThreads : this.survey.settings.values.max_rollouts_per_startup;
  }

  /** Extractions that run anywhere count against the limit. */
  takes(all: boolean): number {
    return Math.max(0, Math.min(this.ready, this.limit(all) - this.#running));
  }

  get consolidates(): boolean {
    return this.consolidationBlocker === undefined;
  }

  get consolidationBlocker(): Message | undefined {
    const job = this.#consolidation;
    if (job && isRunning(job, this.survey.clock))
      return { code: 'consolidation-under-way', until: job.leaseUntil ?? 0 };
    const until = nextConsolidationAt(job);
    if (until <= this.survey.clock.now) return undefined;
    return { code: job?.error ? 'consolidation-retry-wait' : 'consolidation-wait', until };
  }

  /** Why the threads that are left were not extracted. */
  get extractionBlockers(): Message[] {
    const idle: number[] = [];
    const retries: number[] = [];
    const { table, clock } = this.survey;
    for (const row of table.rows) {
      const facts = this.survey.factsOf(row);
      const next = nextExtraction(facts, clock);
      if (next === 'active') idle.push(row.updatedAt + clock.idle);
      if (next === 'failed' && facts.job?.retriesLeft && !isDue(facts, clock))
        retries.push(facts.job.retryAt ?? 0);
    }
    const first = (times: number[]): number => times.reduce((a, b) => Math.min(a, b), Infinity);
    const blockers: (Message & { count: number })[] = [
      { code: 'extraction-under-way', count: this.#running },
      { code: 'extraction-backlog', count: this.ready },
      { code: 'idle-wait', count: idle.length, until: first(idle) },
      { code: 'retry-wait', count: retries.length, until: first(retries) },
    ];
    return blockers.filter(({ count }) => count > 0);
  }
}
