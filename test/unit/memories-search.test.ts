import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Corpus, fold } from '../../host/memories/text-search.ts';

const count = (text: string, ...terms: string[]) => new Corpus([{ text }]).find(terms, 0).total;

test.each([
  ['Use PNPM', 'pnpm'],
  ['use ｐｎｐｍ　１０', 'PNPM 10'],
  ['ｶﾞｲﾄﾞを読む', 'ガイド'],
  ['标签打印脚本', '打'],
  ['번역 파일'.normalize('NFD'), '번역'],
  ['Cafe\u0301', 'CAFÉ'],
  ['Straße', 'STRASSE'],
  ['ΟΔΟΣΤΡΩΜΑ', 'οδος'],
  ['İstanbul', 'istanbul'],
  ['a.*(b', '.*('],
])('%s holds %s', (text, query) => {
  expect(count(text, query)).toBe(1);
});

test('a query is plain text within one line', () => {
  expect([count('abc', 'a.c'), count('a\nb', 'a\nb'), count('abc', '')]).toEqual([0, 0, 0]);
});

test('it finds what a look at each line finds', () => {
  const text = fc
    .array(fc.constantFrom('a', 'B', 'ｂ', '字', '\n', '\r\n', '\r'))
    .map((parts) => parts.join(''));
  const term = fc.string({ unit: fc.constantFrom('A', 'b', '字'), minLength: 1, maxLength: 2 });
  fc.assert(
    fc.property(
      fc.array(fc.record({ text })),
      fc.array(term, { minLength: 1, maxLength: 2 }),
      fc.nat(9),
      (sources, terms, limit) => {
        const expected = sources.flatMap((source) =>
          source.text
            .split(/\r\n?|\n/)
            .flatMap((line, index) =>
              terms.every((word) => fold(line).includes(fold(word))) ? { source, line: index + 1 } : [],
            ),
        );
        expect(new Corpus(sources).find(terms, limit)).toEqual({
          total: expected.length,
          matches: expected.slice(0, limit),
        });
      },
    ),
    { numRuns: 500 },
  );
});
