import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readBlocks } from '../../host/memories/blocks.ts';
import { GroupReader } from '../../host/memories/group-reader.ts';

const starts = [
  '',
  '# ',
  '# ',
  '## ',
  '- ',
  '  - ',
  '1. ',
  '> ',
  '    ',
  '```',
  '~~~',
  '---',
  'scope: ',
  '\uFEFF',
];
const line = fc
  .tuple(
    fc.array(fc.constantFrom(...starts), { maxLength: 2 }),
    fc.constantFrom('', 'a', '标签', '\u00A0', 'b #', '\0'),
    fc.constantFrom('\n', '\n', '\n\n', '\r\n', '\r'),
  )
  .map((parts) => parts.flat().join(''));
const lines = fc.array(line, { maxLength: 12 }).map((all) => all.join(''));

test('a file that changes is read as if it were parsed whole', () => {
  fc.assert(
    fc.property(lines, lines, lines, (first, second, added) => {
      const reader = new GroupReader();
      for (const text of [first + second, first + added + second, second + first.trimEnd()]) {
        const bytes = Buffer.from(text);
        expect(reader.read('MEMORY.md', bytes)).toEqual(readBlocks('MEMORY.md', bytes));
      }
    }),
    { numRuns: 1000 },
  );
});

test('the limit on lines counts across groups', () => {
  const bytes = Buffer.from(`# Group${'\n'.repeat(70_000)}`.repeat(3));
  expect(new GroupReader().read('MEMORY.md', bytes).problems).toMatchObject([
    { code: 'memory-file-too-long' },
  ]);
});
