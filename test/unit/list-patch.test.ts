import fc from 'fast-check';
import { expect, test } from 'vitest';
import { patchBetween, patched } from '../../host/protocol/list-patch.ts';

const item = fc.record({ id: fc.nat(12).map(String), value: fc.nat(2) });
const list = fc.uniqueArray(item, { selector: ({ id }) => id });
const isSame = (a, b) => a.value === b.value;

test('a patch turns any list into any other', () => {
  fc.assert(
    fc.property(list, list, (before, after) => {
      const sent = JSON.parse(JSON.stringify(patchBetween(before, after, isSame)));
      expect(patched(before, sent)).toEqual(after);
    }),
  );
});

test('an item that moved to the top is all that a patch holds', () => {
  const before = Array.from({ length: 1000 }, (_, index) => ({ id: String(index), value: 0 }));
  const moved = { id: '400', value: 1 };
  expect(patchBetween(before, [moved, ...before.toSpliced(400, 1)], isSame)).toEqual([
    moved,
    [0, 400],
    [401, 599],
  ]);
});
