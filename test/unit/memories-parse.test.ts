import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { assert, describe, expect, test } from 'vitest';
import { parseMemoryFile } from '../../host/memories/parse.ts';
import { relationOf } from '../../host/memories/projects.ts';

const sample = (path: string) => readFileSync(`test/fixtures/${path}`);
const parse = (content: string | Buffer, file = 'MEMORY.md') =>
  parseMemoryFile('v1', file, Buffer.from(content));
const texts = (content: string | Buffer) => parse(content).passages.map(({ text }) => text);
const ids = (content: string) => parse(content).passages.map(({ id }) => id);

describe('the samples', () => {
  const messy = parse(sample('v1-messy/MEMORY.md'));
  const at = (line: number) => messy.passages.find((passage) => passage.line === line);

  test.each([
    ['v1-clean', 3, 4],
    ['v1-messy', 4, 4],
  ])('%s has %i groups and %i tasks', (folder, groups, tasks) => {
    const titles = parse(sample(`${folder}/MEMORY.md`)).parts.map(({ title }) => title);
    expect(titles.filter((title) => title.startsWith('Task Group:'))).toHaveLength(groups);
    expect(titles.filter((title) => /^Task \d/.test(title))).toHaveLength(tasks);
  });

  const files = ['v1-clean', 'v1-messy'].flatMap((folder) =>
    readdirSync(`test/fixtures/${folder}`, { recursive: true, encoding: 'utf8' })
      .filter((file) => file.endsWith('.md'))
      .map((file) => [folder, file.replaceAll('\\', '/')]),
  );

  test.each(files)('each bullet of %s/%s is listed at its line', (folder, file) => {
    const bytes = sample(`${folder}/${file}`);
    let fenced = false;
    const bullets = bytes
      .toString()
      .split('\n')
      .flatMap((text, index) => {
        if (text.startsWith('```')) fenced = !fenced;
        const words = /^\s*(?:-|\d\.) (.{1,12})/.exec(text)?.[1];
        return words && !fenced ? { line: index + 1, text: expect.stringContaining(words.trim()) } : [];
      });
    const { passages, problems } = parse(bytes, file);
    expect(passages.filter(({ form }) => form === 'bullet')).toMatchObject(bullets);
    expect(problems).toEqual([]);
  });

  test('tags lead to the threads of their own group', () => {
    expect(at(18)?.threadIds).toEqual(['019df08d-a948-7000-8000-000004d5e444']);
    expect(at(70)?.threadIds).toEqual(['019dfc04-4ae8-7000-8000-0000060b5d55']);
    expect(at(76)).toMatchObject({
      evidence: ['rollout_summaries/2026-04-20T11-02-00-eB38-mossmap_tile_cache.md'],
      updatedAt: Date.parse('2026-04-20T11:49:00Z'),
    });
    expect(at(96)).toMatchObject({ threadIds: [], marks: ['note'] });
  });

  test('repeats, wrapped and nested bullets and code keep their shape', () => {
    expect([18, 70, 76, 77].map((line) => at(line)?.repeat?.index)).toEqual([1, 2, 1, 2]);
    expect(at(22)).toMatchObject({
      endLine: 24,
      text: expect.stringMatching(/missing key falls back.*left\.$/),
    });
    expect(at(25)).toMatchObject({ endLine: 28, text: 'Paper sizes in use:' });
    expect(at(27)?.parent).toBe(at(26)?.id);
    expect(at(31)).toMatchObject({ form: 'code', endLine: 37, section: 'Reusable knowledge' });
  });

  test('a project is a folder where the sources tell one, else Codex’s words', () => {
    expect([...new Set(messy.passages.map(({ project }) => project))]).toEqual([
      'C:\\Work\\Lantern Post (2026)\\标签',
      'D:\\src\\mossmap',
      'any conversation on this laptop',
      '$HOME/dotfiles and $HOME/.config/shell',
    ]);
  });

  test('each passage of the raw memories belongs to the thread above it', () => {
    const { passages } = parse(sample('v1-messy/raw_memories.md'), 'raw_memories.md');
    expect(passages.find(({ text }) => text.includes('-WhatIf'))).toMatchObject({
      threadIds: ['019e0060-ea60-7000-8000-000008764f77'],
      project: 'C:\\Users\\dev',
      section: 'Reusable knowledge',
    });
  });

  test.each([
    ['CRLF', (text: string) => text.replaceAll('\n', '\r\n')],
    ['CR', (text: string) => text.replaceAll('\n', '\r')],
    ['a BOM', (text: string) => `\uFEFF${text}`],
    ['no last line end', (text: string) => text.trimEnd()],
    ['no-break spaces', (text: string) => text.replaceAll(' ', '\u00A0')],
    ['trailing spaces', (text: string) => text.replaceAll('\n', '  \n')],
  ])('a file with %s reads the same', (_name, save) => {
    const read = (text: string) => parse(text).passages.map((passage) => ({ ...passage, start: 0, end: 0 }));
    const clean = sample('v1-clean/MEMORY.md').toString();
    expect(read(save(clean))).toEqual(read(clean));
  });
});

describe('odd input', () => {
  test('invalid UTF-8 is read, and the offsets stay exact', () => {
    const bytes = Buffer.concat([
      Buffer.from('\uFEFF- 字'),
      Buffer.of(0xff, 0xe4),
      Buffer.from('\r\n- next\n'),
    ]);
    const cut = parse(bytes).passages.map(({ start, end }) => bytes.subarray(start, end).toString());
    expect(cut).toEqual(['- 字\uFFFD\uFFFD\r\n', '- next\n']);
  });

  test('structure that Codex never writes is shown', () => {
    const text =
      '> quoted\n\n<!-- open\n\n| a | b |\n\n[x]: y\n\n    indented\n\n* star\n\n## Never push on Fridays\n';
    expect(texts(text)).toEqual([
      '> quoted',
      '<!-- open',
      '| a | b |',
      '[x]: y',
      'indented',
      'star',
      'Never push on Fridays',
    ]);
    expect(texts('## General Tips\n\n## Task 2: Nothing\n')).toEqual([]);
  });

  test('a label right under a bullet is no part of it', () => {
    expect(parse('- one\nReusable knowledge:\n- two\n').passages).toMatchObject([
      { text: 'one', endLine: 1 },
      { text: 'two', section: 'Reusable knowledge' },
    ]);
  });

  test('in a note, what looks like a field is a fact', () => {
    expect(parse('db_host: staging\n', 'extensions/ad_hoc/notes/a.md').passages).toMatchObject([
      { role: 'fact' },
    ]);
  });

  test('a fence that is never closed hides nothing', () => {
    const { passages, problems } = parse('- one\n\n```sh\nls\n\n- two\n');
    expect(passages.map(({ text }) => text)).toEqual(['one', '```sh ls', 'two']);
    expect(problems).toMatchObject([{ code: 'memory-file-open-fence', line: 3 }]);
  });

  test.each([
    ['memory-file-too-deep', `${'- '.repeat(50_000)}x\n- after\n`],
    [
      'memory-too-many-sources',
      `- ${Array.from({ length: 300 }, (_, n) => `skills/${n}.md`).join(' ')}\n- after\n`,
    ],
    ['memory-file-too-long', `- after\n${'\n'.repeat(200_000)}- lost\n`],
  ])('past a limit it says %s and reads the rest', (code, text) => {
    const { passages, problems } = parse(text);
    expect(problems).toMatchObject([{ code }]);
    expect(passages.at(-1)?.text).toBe('after');
  });

  test('a quote is one passage, however deep', () => {
    const quote = `${'>'.repeat(100_000)} x`;
    expect(texts(`${quote}\n\n- after\n`)).toEqual([quote, 'after']);
  });

  test('where a group’s heading is damaged, tags still lead to the task above', () => {
    const threadsOf = (text: string) =>
      parse(text)
        .passages.filter(({ form }) => form === 'bullet')
        .map(({ threadIds }) => threadIds);
    const text = sample('v1-clean/MEMORY.md').toString();
    expect(threadsOf(text.replace('# Task Group: Kite', 'Task Group: Kite'))).toEqual(threadsOf(text));
  });

  test('UTF-16 is named as the cause, but a stray NUL is read', () => {
    expect(texts('- one\0\n- two\n')).toEqual(['one\0', 'two']);
    expect(parse(Buffer.from('- one\n', 'utf16le')).problems).toMatchObject([
      { code: 'memory-file-not-text' },
    ]);
  });

  const piece = fc.constantFrom(
    ...'- |* |1. |  |\t|\n|\n|\r\n|\r|> |```|~~~|---|cwd: |[Task 1]|字|<div>|WORD|WORD'.split('|'),
  );

  test('no word is dropped, and passages are whole lines that nest or follow each other', () => {
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 40, size: 'max' }), (pieces) => {
        const bytes = Buffer.from(pieces.join(''));
        const { passages } = parse(bytes);
        const count = (text: string) => text.split('WORD').length - 1;
        expect(count(passages.map(({ text }) => text).join())).toBe(count(bytes.toString()));
        for (const [index, { start, end }] of passages.entries()) {
          expect(bytes.toString('utf8', 0, start)).toMatch(/(?:^|[\r\n])$/);
          expect(end === bytes.length || [10, 13].includes(bytes.readUInt8(end - 1))).toBe(true);
          const previous = passages[index - 1];
          if (previous) expect(start >= previous.end || end <= previous.end).toBe(true);
        }
      }),
      { numRuns: 2000 },
    );
  });

  test('any bytes give a result with distinct ids', () => {
    fc.assert(
      fc.property(
        fc.array(
          fc.oneof(
            piece.map((text) => Buffer.from(text)),
            fc.uint8Array({ min: 1 }),
          ),
        ),
        (parts) => {
          const { passages } = parse(Buffer.concat(parts));
          expect(new Set(passages.map(({ id }) => id)).size).toBe(passages.length);
        },
      ),
    );
  });
});

describe('ids', () => {
  const groups = fc.array(fc.array(fc.constantFrom('a', 'b', 'c', 'd'), { minLength: 1 }), {
    minLength: 1,
    maxLength: 3,
  });
  const fileOf = (bullets: string[][]) =>
    bullets
      .map((words, group) => `# Task Group: ${group}\n\n${words.map((word) => `- ${word}\n`).join('')}`)
      .join('\n');

  test('survive new groups, sections and bullets around them', () => {
    fc.assert(
      fc.property(groups, (bullets) => {
        const edited = `# Task Group: new\n\n- a\n\n${fileOf(bullets.map((words) => ['x', ...words, 'y']))}\n## More\n\n- a\n`;
        expect(ids(edited)).toEqual(expect.arrayContaining(ids(fileOf(bullets))));
      }),
    );
  });

  test('never pass to another line when one goes, and only its twins lose theirs', () => {
    fc.assert(
      fc.property(groups, fc.nat(), (bullets, pick) => {
        const text = fileOf(bullets);
        const before = parse(text).passages;
        const gone = before[pick % before.length];
        assert(gone);
        const after = parse(text.slice(0, gone.start) + text.slice(gone.end)).passages;
        for (const old of before) {
          const now = after.find(({ id }) => id === old.id);
          const isTwin = old.text === gone.text && old.group === gone.group;
          expect(now?.line).toBe(isTwin ? undefined : old.line - Number(old.line > gone.line));
        }
      }),
    );
  });
});

test.each([
  ['/code/app', '/code/app/src', 'this'],
  ['/code/app', '/code/apple', 'other'],
  ['C:\\Work\\App', 'c:/work/app', 'this'],
  ['D:\\src\\map', '\\\\?\\D:\\src\\map', 'this'],
  ['/code/one and /code/app', '/code/app', 'unknown'],
  ['any conversation', '/code/app', 'unknown'],
])('%s seen from %s is %s', (project, cwd, relation) => {
  expect(relationOf(project, cwd)).toBe(relation);
});

test('a number that starts a bullet is part of its text, and a numbered list under it is a list', () => {
  expect(texts('- 2026. The year we moved.\n- 1) First\n- Steps\n  1. Build\n')).toEqual([
    '2026. The year we moved.',
    '1) First',
    'Steps',
    'Build',
  ]);
});

test('a bullet of very many paragraphs is one entry', () => {
  expect(texts(`- a\n${'\n  b\n'.repeat(90_000)}`)).toEqual([`a${'\nb'.repeat(90_000)}`]);
});
