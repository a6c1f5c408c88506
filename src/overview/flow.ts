// The geometry of the pipeline's picture, in pixels from its top.
import type { PipelineStatus } from '../../host/protocol/health.ts';
import { type ThreadState, threadStates } from '../../host/protocol/threads.ts';

type Counts = PipelineStatus['threads'];

const stageNames = ['threads', 'waiting', 'extracted', 'remembered'] as const;
export type StageName = (typeof stageNames)[number];

/** The last stage that a thread got to, and whether it is still there or has dropped out. */
const places: Record<ThreadState, [StageName, 'stays' | 'drops']> = {
  remembered: ['remembered', 'stays'],
  extracted: ['extracted', 'stays'],
  expired: ['extracted', 'drops'],
  running: ['waiting', 'stays'],
  queued: ['waiting', 'stays'],
  active: ['waiting', 'stays'],
  failed: ['waiting', 'drops'],
  'nothing-found': ['waiting', 'drops'],
  excluded: ['threads', 'drops'],
  'external-context': ['threads', 'drops'],
  'too-old': ['threads', 'drops'],
  archived: ['threads', 'drops'],
  'not-interactive': ['threads', 'drops'],
  empty: ['threads', 'drops'],
};

/** The threads in one state, as a ribbon that leaves the main stream. */
export interface Branch {
  state: ThreadState;
  count: number;
  stays: boolean;
  thickness: number;
  /** Its upper edge, at the stage and at its label. */
  from: number;
  to: number;
}

export interface Stage {
  name: StageName;
  /** The states of the threads that are here now; for the first stage, all. */
  here: ThreadState[];
  /** The states of those that went on to the next stage. */
  goOn: ThreadState[];
  height: number;
  /** The thickness of the stream that goes on to the next stage. */
  onward: number;
  branches: Branch[];
}

const fullThickness = 132;
/** One thread in ten thousand still shows. */
const leastThickness = 2;
const labelHeight = 24;
const gap = 22;

export function countOf(counts: Counts, states: readonly ThreadState[] = threadStates): number {
  return states.reduce((sum, state) => sum + (counts[state] ?? 0), 0);
}

export function flowOf(counts: Counts): { stages: Stage[]; height: number } {
  const scale = fullThickness / countOf(counts);
  const thicknessOf = (states: readonly ThreadState[]): number =>
    states.reduce(
      (sum, state) => sum + (counts[state] ? Math.max(leastThickness, counts[state] * scale) : 0),
      0,
    );
  let bottom = thicknessOf(threadStates);

  const stages = stageNames.map((name, index): Stage => {
    const reached = statesFrom(index);
    const ending = reached.filter((state) => places[state][0] === name);
    const goOn = statesFrom(index + 1);
    const onward = thicknessOf(goOn);
    let from = onward;
    let top = onward + gap;
    const leaving = name === 'remembered' ? [] : ending.filter((state) => counts[state]);
    const branches = leaving.map((state): Branch => {
      const thickness = thicknessOf([state]);
      const row = Math.max(thickness + 8, labelHeight);
      const to = top + (row - thickness) / 2;
      const branch = { state, count: countOf(counts, [state]), stays: stays(state), thickness, from, to };
      from += thickness;
      top += row;
      bottom = Math.max(bottom, top);
      return branch;
    });
    const here = index === 0 ? reached : ending.filter(stays);
    return { name, here, goOn, height: thicknessOf(reached), onward, branches };
  });
  return { stages, height: Math.ceil(bottom) };
}

function statesFrom(stage: number): ThreadState[] {
  return threadStates.filter((state) => stageNames.indexOf(places[state][0]) >= stage);
}

function stays(state: ThreadState): boolean {
  return places[state][1] === 'stays';
}
