import fc from 'fast-check';
import { expect, test } from 'vitest';
import { threadStates } from '../../host/protocol/threads.ts';
import { countOf, flowOf } from '../../src/overview/flow.ts';

const anyCounts = fc.dictionary(fc.constantFrom(...threadStates), fc.oneof(fc.nat(3), fc.nat(100_000)));

test('each thread ends in one place of the picture, and no stream gains or loses width', () => {
  fc.assert(
    fc.property(anyCounts, (counts) => {
      const { stages } = flowOf(counts);
      const branches = stages.flatMap((stage) => stage.branches);
      const ended = branches.reduce((sum, { count }) => sum + count, counts.remembered ?? 0);
      expect(ended).toBe(countOf(counts));
      for (const [index, stage] of stages.slice(0, -1).entries()) {
        expect(stage.branches.reduce((sum, one) => sum + one.thickness, stage.onward)).toBeCloseTo(
          stage.height,
        );
        expect(stages[index + 1].height).toBe(stage.onward);
      }
    }),
  );
});

test('labels keep a line apart, below the stream and inside the picture', () => {
  fc.assert(
    fc.property(anyCounts, (counts) => {
      const { stages, height } = flowOf(counts);
      for (const { branches, onward } of stages) {
        let above = onward;
        for (const { to, thickness } of branches) {
          const middle = to + thickness / 2;
          expect(middle - above).toBeGreaterThan(20);
          expect(middle + 10).toBeLessThan(height);
          above = middle;
        }
      }
    }),
  );
});

test('a thread that failed got as far as waiting, but waits no more', () => {
  const counts = { excluded: 1, queued: 2, failed: 4, expired: 8, remembered: 16 };
  const { stages } = flowOf(counts);
  expect(stages.map(({ here }) => countOf(counts, here))).toEqual([31, 2, 0, 16]);
  expect(stages.map(({ goOn }) => countOf(counts, goOn))).toEqual([30, 24, 16, 0]);
});
