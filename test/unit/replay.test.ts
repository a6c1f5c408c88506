import fc from 'fast-check';
import { expect, test } from 'vitest';
import { replay } from '../../host/changes/replay.ts';
import { addToSummary } from '../../host/changes/summary.ts';
import { summaryLimit } from '../../host/codex/summary-cut.ts';

const bytes = (text: string | null) => (text === null ? null : Buffer.from(text));
const replayed = (base: string | null, target: string | null, current: string | null) =>
  replay(bytes(base), bytes(target), bytes(current))?.toString() ?? null;

test.each([
  [
    'a removed line goes back after its neighbour',
    '# A\n- a\n# B\n',
    '# A\n- a\n- x\n# B\n',
    '# B\n- b\n# A\n- a\n- c\n',
    '# B\n- b\n# A\n- a\n- x\n- c\n',
  ],
  [
    'or under its heading, if the neighbour was reworded',
    '# A\n- a\n# B\n',
    '# A\n- a\n- x\n# B\n',
    '# A\n- A!\n# B\n',
    '# A\n- x\n- A!\n# B\n',
  ],
  ['or at the end, if nothing is as it was', '- a\n', '- a\n- x\n', 'new', 'new\n- x\n'],
  ['a line that is back already is not doubled', '- a\n', '- a\n- x\n', '- x\r\n- b\r\n', '- x\r\n- b\r\n'],
  ['an added line goes, wherever it has moved', '- a\n- x\n', '- a\n', '- x\n- b\n- a\n', '- b\n- a\n'],
  [
    'a file that we made keeps its headings once Codex uses them',
    'v1\n## P\n- x\n',
    null,
    'v1\n## P\n- x\n- b\n',
    'v1\n## P\n- b\n',
  ],
  ['a U+FEFF inside a line comes back with it', '- a\n', '- a\n- x\uFEFFy\n', '- b\n', '- b\n- x\uFEFFy\n'],
  ['a file that we made and that has gone stays gone', '- x\n', null, null, null],
  [
    'a deleted file that Codex has rewritten gains only what it lacks',
    null,
    'id\n- a\n- x\n',
    'id\n- a\n- b\n',
    'id\n- a\n- b\n- x\n',
  ],
])('%s', (_name, base, target, current, expected) => {
  expect(replayed(base, target, current)).toBe(expected);
});

const fates = fc.array(
  fc.constantFrom('stays', 'ours removed', 'ours added', 'theirs removed', 'theirs added'),
  { maxLength: 40 },
);

test('undoing keeps every edit of Codex’s and reverts every one of ours', () => {
  fc.assert(
    fc.property(fates, fc.constantFrom('\n', '\r\n'), (lines, lineEnd) => {
      const version = (...present: string[]) =>
        `v1${lineEnd}${lines.map((fate, at) => (fate === 'stays' || present.includes(fate) ? `- line ${at}${lineEnd}` : '')).join('')}`;
      const result = replayed(
        version('ours added', 'theirs removed'),
        version('ours removed', 'theirs removed'),
        version('ours added', 'theirs added'),
      );
      expect(result?.split(lineEnd).toSorted()).toEqual(
        version('ours removed', 'theirs added').split(lineEnd).toSorted(),
      );
      expect(
        result?.replaceAll(/- line (\d+)\r?\n/g, (line, at) => (lines[at] === 'ours removed' ? '' : line)),
      ).toBe(version('theirs added'));
    }),
  );
});

test('thousands of removed lines go back in their order', () => {
  const lines = Array.from({ length: 12_000 }, (_, at) => (at % 3 === 2 ? '\n' : `- line ${at}\n`));
  const rest = lines.filter((_, at) => at % 12 < 6).join('');
  expect(replayed(rest, lines.join(''), `${rest}- new\n`)).toBe(`${lines.join('')}- new\n`);
});

test('a remembered line ends the preferences, in the file’s own line ends', () => {
  const summary = '\uFEFF## User preferences\r\n\r\n- One\r\n  more\r\n\r\n## General Tips\r\n';
  expect(addToSummary(bytes(summary), 'Two')?.toString()).toBe(
    summary.replace('more\r\n', 'more\r\n- Two\r\n'),
  );
  expect(addToSummary(bytes('Free text'), 'Two')?.toString()).toBe('Free text\n- Two\n');
});

test('remembering only inserts, and never reaches Codex’s limit', () => {
  const summaries = fc.tuple(fc.uint8Array({ minLength: 1 }), fc.integer({ min: 9900, max: 10_010 }));
  fc.assert(
    fc.property(summaries, fc.string({ unit: 'grapheme' }), ([noise, size], text) => {
      const summary = Buffer.concat([Buffer.alloc(size, '- filler\n'), noise, Buffer.from('.')]);
      const result = addToSummary(summary, text);
      expect(result?.length ?? 0).toBeLessThan(summaryLimit);
      if (result) expect(result.subarray(0, summary.length)).toEqual(summary);
    }),
  );
});
