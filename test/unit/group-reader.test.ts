import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { GroupReader } from '../../host/memories/group-reader.ts';
import { parseMemoryFile } from '../../host/memories/parse.ts';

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
const lineEnd = fc.constantFrom('\n', '\n', '\n\n', '\r\n', '\r');
const markdownLine = fc
  .tuple(
    fc.array(fc.constantFrom(...starts), { maxLength: 2 }),
    fc.constantFrom('', 'a', '标签', '\u00A0', 'b #', '\0'),
    lineEnd,
  )
  .map((parts) => parts.flat().join(''));

const thread = '01a2d4fa-27ef-7000-8000-000000000000';
const codexLine = fc
  .tuple(
    fc.oneof(
      { weight: 3, arbitrary: fc.nat(9).map((number) => `# Task Group: ${number}`) },
      {
        weight: 12,
        arbitrary: fc.constantFrom(
          '# Mine',
          'Mine',
          '#',
          '## Mine',
          '# Task 1: alone',
          '## Task 1: first',
          '## Task Group: nested',
          '### rollout_summary_files',
          `- rollout_summaries/a.md (cwd=/code/a, thread_id=${thread})`,
          '- Use pnpm. [Task 1]',
          '- Use pnpm.',
          '  - Always.',
          'Reusable knowledge:',
          'applies_to: cwd=/code/b',
          'cwd: /code/c',
          `thread_id: ${thread}`,
          'updated_at: 2026-01-02',
        ),
      },
    ),
    lineEnd,
  )
  .map((parts) => parts.join(''));

test.each([
  ['any Markdown', markdownLine],
  ['Codex’s lines in any order', codexLine],
])('a changing file of %s is read as if it were parsed whole', (_kind, line) => {
  const lines = fc.array(line, { maxLength: 8 }).map((all) => all.join(''));
  fc.assert(
    fc.property(lines, lines, lines, (first, second, added) => {
      const reader = new GroupReader('v1', 'MEMORY.md');
      for (const text of [first + second, first + added + second, second + first.trimEnd()]) {
        const bytes = Buffer.from(text);
        expect(reader.read(bytes)).toEqual(parseMemoryFile('v1', 'MEMORY.md', bytes));
      }
    }),
    { numRuns: 1000 },
  );
});

test('a group of Codex’s that only moved is not parsed again', () => {
  const text = readFileSync('test/fixtures/v1-clean/MEMORY.md', 'utf8');
  const reader = new GroupReader('v1', 'MEMORY.md');
  const before = reader.read(Buffer.from(text)).passages.at(-1);
  const after = reader.read(Buffer.from(`# Task Group: New\n\n- A fact.\n\n${text}`)).passages.at(-1);
  expect(after.line).toBe(before.line + 4);
  expect(after.threadIds).toBe(before.threadIds);
});

test('the limit on lines counts across groups', () => {
  const groups = [1, 2, 3].map((number) => `# Task Group: ${number}${'\n'.repeat(70_000)}`);
  expect(new GroupReader('v1', 'MEMORY.md').read(Buffer.from(groups.join(''))).problems).toMatchObject([
    { code: 'memory-file-too-long' },
  ]);
});
