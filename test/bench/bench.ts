import { ScriptedModel } from '../../scripts/sandbox/model.ts';
import type { ConfigOptions } from '../../scripts/sandbox/sandbox-config.ts';
import { TestHome } from '../support/test-home.ts';

/** The whole call is timed, unless it moves the start or the end to leave out its set-up, or gives its own time. */
type Work = (clock: { start: () => void; stop: () => void; took: (ms: number) => void }) => unknown;

interface Goal {
  name: string;
  /** What the baseline is, for the table. */
  against?: string;
  /** The baseline's figure over ours must reach this. */
  ratio?: number;
  /** Our figure must not pass this. */
  limit?: number;
}

interface Timing extends Goal {
  ours: Work;
  baseline?: Work;
  /** Runs go on for this long, within the bounds of `runs`. */
  seconds?: number;
}

export interface Figure extends Goal {
  unit: string;
  ours: number;
  baseline?: number;
}

const runs = { least: 3, most: 41 };

/** What a benchmark is given. All that it starts ends with it. */
export class Bench {
  readonly figures: Figure[] = [];
  readonly #homes: TestHome[] = [];

  async emptyHome(options?: ConfigOptions) {
    const home = new TestHome(await ScriptedModel.start(), options);
    this.#homes.push(home);
    return home;
  }

  /** Times the two sides in turn. */
  async time({ ours, baseline, seconds, ...goal }: Timing) {
    const medians = await mediansOf(baseline ? [ours, baseline] : [ours], seconds);
    this.record({ ...goal, unit: 'ms', ours: medians[0], baseline: medians[1] });
  }

  /** Times each step of a round, such as a change and its undo. Of steps with one name, the first is recorded. */
  async timeInTurn(steps: { name: string; ours: Work }[]) {
    const medians = await mediansOf(steps.map((step) => step.ours));
    for (const [index, { name }] of steps.entries()) {
      if (name !== steps[index - 1]?.name) this.record({ name, unit: 'ms', ours: medians[index] });
    }
  }

  /** For work that can be done only once, or is of interest only the first time. */
  async timeFirst({ ours, baseline, ...goal }: Timing) {
    const figures = { ours: await timeOnce(ours), baseline: baseline && (await timeOnce(baseline)) };
    this.record({ ...goal, ...figures, name: `${goal.name} †`, unit: 'ms' });
  }

  /** Less is better. */
  record(figure: Figure) {
    this.figures.push(figure);
  }

  async dispose() {
    for (const home of this.#homes) await home.dispose();
  }
}

/** The first round only warms up. */
export async function mediansOf(works: Work[], seconds = 0.4) {
  const times = works.map((): number[] => []);
  const end = performance.now() + seconds * 1000;
  for (let run = 0; run <= runs.least || (run <= runs.most && performance.now() < end); run++) {
    for (const [index, work] of works.entries()) times[index].push(await timeOnce(work));
  }
  return times.map((all) => median(all.slice(1)));
}

async function timeOnce(work: Work) {
  let start = performance.now();
  let end: number | undefined;
  await work({
    start: () => (start = performance.now()),
    stop: () => (end = performance.now()),
    took: (ms) => (end = start + ms),
  });
  return (end ?? performance.now()) - start;
}

function median(values: number[]) {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}
