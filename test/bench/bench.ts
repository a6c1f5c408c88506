import { ScriptedModel } from '../../scripts/sandbox/model.ts';
import type { ConfigOptions } from '../../scripts/sandbox/sandbox-config.ts';
import { TestHome } from '../support/test-home.ts';

/** The whole call is timed, unless it moves the start or the end to leave out its set-up. */
type Work = (clock: { start: () => void; stop: () => void }) => unknown;

interface Goal {
  name: string;
  /** What the baseline is, for the table. */
  against?: string;
  /** The baseline's figure over ours must reach this. */
  ratio?: number;
  /** Our figure must not pass this. */
  limit?: number;
}

export interface Result extends Goal {
  unit: string;
  ours: number;
  baseline?: number;
}

/** What a benchmark file is given. */
export class Bench {
  /** The numbers of threads to measure at. */
  readonly sizes;
  readonly results: Result[] = [];
  readonly #homes: TestHome[] = [];
  readonly #seeded = new Map<number, TestHome>();

  constructor(sizes: number[]) {
    this.sizes = sizes;
  }

  async emptyHome(options?: ConfigOptions) {
    const home = new TestHome(await ScriptedModel.start(), options);
    this.#homes.push(home);
    return home;
  }

  /** A v1 home with 256 recaps per 1,000 threads, and from there on a MEMORY.md of 600 KB or more. A file's benchmarks share it. */
  async home(threads: number) {
    const known = this.#seeded.get(threads);
    if (known) return known;
    const home = await this.emptyHome({
      store: 'v1',
      memories: { max_raw_memories_for_consolidation: 4096 },
    });
    await home.seed({
      threads,
      recaps: Math.min(Math.ceil(threads * 0.256), 4096),
      facts: threads > 1000 ? 3 : 25,
    });
    this.#seeded.set(threads, home);
    return home;
  }

  /** Times the two sides in turn, after a warm-up of each, and records their medians. */
  async time({ ours, baseline, runs = 15, ...goal }: Goal & { ours: Work; baseline?: Work; runs?: number }) {
    const ourTimes: number[] = [];
    const baselineTimes: number[] = [];
    for (let run = 0; run <= runs; run++) {
      ourTimes.push(await timeOnce(ours));
      if (baseline) baselineTimes.push(await timeOnce(baseline));
    }
    this.record({
      ...goal,
      unit: 'ms',
      ours: median(ourTimes.slice(1)),
      baseline: baseline && median(baselineTimes.slice(1)),
    });
  }

  /** For a figure that isn't a time. Less is better. */
  record(result: Result) {
    this.results.push(result);
  }

  async dispose() {
    for (const home of this.#homes) await home.dispose();
  }
}

async function timeOnce(work: Work) {
  let start = performance.now();
  let end: number | undefined;
  await work({ start: () => (start = performance.now()), stop: () => (end = performance.now()) });
  return (end ?? performance.now()) - start;
}

function median(values: number[]) {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}
