import { rules as presetRules } from '@secretlint/secretlint-rule-preset-recommend';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { spanOf } from '../../host/secrets/range.ts';
import { RuleSet } from '../../host/secrets/rule-set.ts';
import { allRules } from '../../host/secrets/rules/all.ts';
import { either } from '../../host/secrets/rules/rule.ts';
import { secretlintPrefixes } from '../../host/secrets/rules/secretlint.ts';
import { sampleOf } from '../support/secrets/draw.ts';
import { knownShapes } from '../support/secrets/known.ts';
import { ordinaryText } from '../support/secrets/ordinary.ts';

/** The same rule as a plain search, which needs no cues. */
const searching = ({ pattern, secretsOf }) => ({
  pattern: new RegExp(pattern.source, pattern.flags.replace('y', 'g')),
  secretsOf,
});

test('one pass for the cues finds what a search for each would', () => {
  // `1` and `Ł` have the low bits of `q` and `a`.
  const letters = (options) => fc.string({ unit: fc.constantFrom(...'abAq1 -Ł'.split('')), ...options });
  const cue = letters({ minLength: 2, maxLength: 5 }).filter((text) => !text.includes('Ł'));
  const ruleOf = (cues, index) => ({
    cues,
    pattern: new RegExp(`${either(cues)}.`, 'iy'),
    secretsOf: (match) => [{ ...spanOf(match), rule: String(index) }],
  });
  const rules = fc.array(fc.array(cue, { minLength: 1, maxLength: 4 })).map((all) => all.map(ruleOf));
  fc.assert(
    fc.property(rules, letters({ maxLength: 300, size: 'max' }), (set, text) => {
      expect(new RuleSet(set).find(text)).toEqual(new RuleSet(set.map(searching)).find(text));
    }),
  );
});

test('no rule lacks a cue or a hint for what its pattern finds', () => {
  const text = [...knownShapes.map((shape) => sampleOf(shape).text), ordinaryText(30_000)].join('\n\n');
  const [cued, searched] = [new RuleSet(allRules), new RuleSet(allRules.map(searching))];
  for (const variant of [text, text.toUpperCase()])
    expect(cued.find(variant)).toEqual(searched.find(variant));
});

test('each rule of secretlint’s preset has its prefixes, or is left out on purpose', () => {
  const leftOut = ['aws', 'basicauth', 'database-connection-string', 'filter-comments', 'gcp', 'privatekey'];
  expect(
    presetRules.map(({ meta }) => meta.id.replace('@secretlint/secretlint-rule-', '')).toSorted(),
  ).toEqual([...Object.keys(secretlintPrefixes), ...leftOut].toSorted());
});
