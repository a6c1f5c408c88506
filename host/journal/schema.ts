import { choicesTables } from './tables/choices.ts';
import { dismissalsTables } from './tables/dismissals.ts';
import { historyTables } from './tables/history.ts';
import { rulesTables } from './tables/rules.ts';

/** Step N takes a journal from version N to N + 1. A released step never changes: append another. */
export const migrations: readonly string[] = [
  [choicesTables, rulesTables, historyTables, dismissalsTables].join('\n'),
];
