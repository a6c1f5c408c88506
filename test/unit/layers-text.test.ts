import fc from 'fast-check';
import { expect, test } from 'vitest';
import { addToSection, bullet, hasBlock } from '../../host/layers/markdown.ts';
import { shareable } from '../../host/layers/shareable.ts';

test.each([
  ['', '## Rules\n\n- New.\n'],
  ['\uFEFF', '\uFEFF## Rules\n\n- New.\n'],
  ['# A\r## Rules\r- Old.\r# B\r', '# A\r## Rules\r- Old.\r- New.\r# B\r'],
  ['Text', 'Text\n\n## Rules\n\n- New.\n'],
  [
    '\uFEFF## Rules\r\n\r\n- Old.\r\n\r\n# Next\r\n',
    '\uFEFF## Rules\r\n\r\n- Old.\r\n- New.\r\n\r\n# Next\r\n',
  ],
  ['## Rules\nProse.  \n## Next', '## Rules\nProse.  \n\n- New.\n## Next'],
  ['# A\r\n## Rules', '# A\r\n## Rules\r\n\r\n- New.\r\n'],
  ['```\n## Rules\n```\n', '```\n## Rules\n```\n\n## Rules\n\n- New.\n'],
  ['## Rules\n```sh\n# comment\n```\n', '## Rules\n```sh\n# comment\n```\n\n- New.\n'],
])('a rule is added to %j', (before, after) => {
  expect(addToSection(before, 'Rules', '- New.')).toBe(after);
});

test('adding a rule inserts one run of text, in the line ends of the file', () => {
  const line = fc.constantFrom('', '## Rules', '# 見出し', '- Old.', '  more', 'Prose.', '```', '---', ' \t');
  fc.assert(
    fc.property(
      fc.array(line, { minLength: 2 }),
      fc.constantFrom('\n', '\r\n', '\r'),
      fc.boolean(),
      (lines, eol, bom) => {
        const before = (bom ? '\uFEFF' : '') + lines.join(eol);
        const rule = bullet('New.\n# Not a heading');
        const after = addToSection(before, 'Rules', rule);
        let kept = 0;
        while (kept < before.length && before[kept] === after[kept]) kept++;
        expect(after.endsWith(before.slice(kept))).toBe(true);
        expect(hasBlock(after, rule)).toBe(true);
        expect(after.replaceAll(eol, '')).not.toMatch(/[\r\n]/);
      },
    ),
  );
});

test.each([
  ['Run /home/ana/shop/bin/test in /home/ana/shop.', 'Run bin/test in ./.'],
  ['cwd=/home/ana/shop, not /home/ana/shop-old/', 'cwd=., not ~/shop-old/'],
  ['See file:///home/ana/notes and /Users/bo/x and C:\\Users\\Cy\\y', 'See ~/notes and ~/x and ~\\y'],
  ['/srv/people/ana/.ssh and /srv/people/anabel', '~/.ssh and /srv/people/anabel'],
])('%s is made fit for a repository', (text, expected) => {
  expect(shareable(text, '/home/ana/shop', '/srv/people/ana')).toBe(expected);
});

test('a Windows project is known in any case and with either separator', () => {
  expect(shareable('c:/users/ana/Shop/a.ts, D:\\me\\b', 'C:\\Users\\Ana\\shop', 'D:\\me')).toBe('a.ts, ~\\b');
});
