import fc from 'fast-check';
import { parser, GFM } from '@lezer/markdown';
import { expect, test, vi } from 'vitest';
import { columns, terminalText } from '../../host/cli/output.ts';
import { coalesced } from '../../src/app/coalesce.ts';
import { labelText, markdownText, noticeText } from '../../src/ui/text.ts';

vi.mock('vscode', () => ({}));

const markup = fc.string({
  unit: fc.constantFrom(
    ...'[]()<>*_`#|!\\$&:@-~ \n\ra1'.split(''),
    '$(zap)',
    'https://a.example',
    'www.a.example',
    'a@b.example',
    '](command:x)',
  ),
});

test('no text becomes Markdown, an icon or a link', () => {
  fc.assert(
    fc.property(markup, (text) => {
      const kinds = new Set();
      parser
        .configure(GFM)
        .parse(markdownText(text))
        .iterate({ enter: (node) => void kinds.add(node.name) });
      expect(['Document', 'Paragraph', 'Escape']).toEqual(expect.arrayContaining([...kinds]));
      expect(labelText(text)).not.toContain('$(');
      expect(noticeText(text)).not.toContain('](');
    }),
  );
});

test('no text controls the terminal', () => {
  expect(terminalText('a\u001b[2J\u009b1m\rb\u202e\tc\r\n日本')).toBe(
    'a\ufffd[2J\ufffd1m\ufffdb\ufffd\tc\n日本',
  );
});

test('columns line up with CJK text', () => {
  expect(
    columns([
      ['日本', 'a'],
      ['abcde', 'b'],
    ]),
  ).toEqual(['日本   a', 'abcde  b']);
});

test('calls during a run lead to one more run', async () => {
  const work = vi.fn(() => Promise.resolve());
  const run = coalesced(work);
  await Promise.all([run(), run(), run()]);
  expect(work).toHaveBeenCalledTimes(2);
});
