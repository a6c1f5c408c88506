import { commandRules } from './commands.ts';
import { labelRules } from './labels.ts';
import { nearbyRules } from './nearby.ts';
import { pairRules } from './pairs.ts';
import { placeRules } from './places.ts';
import { randomStringRule } from './random-strings.ts';
import type { Rule } from './rule.ts';
import { secretlintRules } from './secretlint.ts';
import { tokenRules } from './tokens.ts';

/** The most telling first: where several find one secret, the first names it. */
export const allRules: readonly Rule[] = [
  ...tokenRules,
  ...secretlintRules,
  ...placeRules,
  ...commandRules,
  ...pairRules,
  ...labelRules,
  ...nearbyRules,
  randomStringRule,
];
