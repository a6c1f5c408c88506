import * as v from 'valibot';
import { read, write } from './request.ts';
import type { Thread } from './threads.ts';

export const turnLimits = { least: 2, most: 100 };

export function isTurnCount(turns: number): boolean {
  return Number.isInteger(turns) && turns >= turnLimits.least && turns <= turnLimits.most;
}

const name = v.pipe(v.string(), v.trim(), v.minLength(1), v.maxLength(4096));

/** Threads that Codex must never learn from. A folder may be relative to the request's `cwd`. */
const condition = v.variant('kind', [
  v.object({ kind: v.literal('folder'), folder: name }),
  v.object({ kind: v.literal('provider'), provider: name }),
  v.object({
    kind: v.literal('short'),
    /** Threads with fewer of the user's messages than this. */
    turns: v.pipe(v.number(), v.check(isTurnCount)),
  }),
]);
export type Condition = v.InferOutput<typeof condition>;

export type Rule = Condition & { id: number };

export interface RulePreview {
  /** As it would be stored. */
  condition: Condition;
  /** Those that contribute now and no longer would. */
  threads: Thread[];
}

export interface RulesChange {
  rules: Rule[];
  /** Thread ids. `pending` are those among the others that Codex has not taken yet. */
  excluded: string[];
  lifted: string[];
  pending: string[];
}

export const rulesRequests = {
  'memories/rules': read({}).returns<{ rules: Rule[] }>(),
  'memories/previewRule': read({ condition }).returns<RulePreview>(),
  /** There is one rule on length at most: a new one replaces it. */
  'memories/addRule': write({ condition }, { steers: true }).returns<RulesChange>(),
  'memories/removeRule': write({ id: v.number() }, { steers: true }).returns<RulesChange>(),
};
