import { appendFileSync, cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { Host } from '../../host/core/host.ts';
import { redactor } from '../../host/curation/redact.ts';
import { journalPath } from '../../host/journal/folder.ts';
import { changeRows, pruneHistory } from '../../host/journal/history.ts';
import { journal } from '../../host/journal/journal.ts';
import { parseMemoryFile } from '../../host/memories/parse.ts';
import { callMethod } from '../../host/methods.ts';
import { contentsOf, filesHolding } from '../support/store-state.ts';

function storeOf(source: string | Record<string, string | Buffer>) {
  const home = mkdtempSync(join(tmpdir(), 'forget-'));
  const root = join(home, 'memories');
  const host = new Host({ home, cwd: home }, {});
  onTestFinished(async () => {
    await host.close();
    rmSync(home, { recursive: true });
  });
  const write = (file: string, content: string | Buffer) => {
    mkdirSync(dirname(join(root, file)), { recursive: true });
    writeFileSync(join(root, file), content);
  };
  if (typeof source === 'string')
    cpSync(join(import.meta.dirname, '../fixtures', source), root, { recursive: true });
  else for (const [file, content] of Object.entries(source)) write(file, content);
  const call = (method: string, params: object = {}): Promise<any> =>
    callMethod(host, `memories/${method}`, params, { signal: new AbortController().signal, progress() {} });
  const passages = (file: string) => parseMemoryFile('v1', file, readFileSync(join(root, file))).passages;
  const idOf = (file: string, text: string) =>
    passages(file).find((passage) => passage.text.includes(text))!.id;
  const ticked = async (target: object) =>
    (await call('forgetPreview', { target })).candidates
      .filter((candidate: any) => candidate.ticked)
      .map(({ file, line }: any) => `${file.replace(/\/.*/, '')}:${line}`)
      .toSorted();
  return { host, root, write, call, passages, idOf, ticked };
}

describe('the ticks of the preview, on the sample folder', () => {
  test.each([
    [
      'memory_summary.md',
      'SQL before',
      ['MEMORY.md:29', 'memory_summary.md:9', 'raw_memories.md:93', 'rollout_summaries:16'],
    ],
    [
      'MEMORY.md',
      'show me the SQL',
      ['MEMORY.md:29', 'memory_summary.md:9', 'raw_memories.md:93', 'rollout_summaries:16'],
    ],
    ['memory_summary.md', 'changelogs', ['MEMORY.md:30', 'extensions:5', 'memory_summary.md:11']],
    [
      'memory_summary.md',
      'do not add retries',
      ['MEMORY.md:60', 'memory_summary.md:10', 'raw_memories.md:60', 'rollout_summaries:16'],
    ],
    ['MEMORY.md', 'line numbers', ['MEMORY.md:87', 'raw_memories.md:27', 'rollout_summaries:15']],
    ['MEMORY.md', 'longer timeout', ['MEMORY.md:68', 'raw_memories.md:63', 'rollout_summaries:22']],
    ['MEMORY.md', 'Related skill', ['MEMORY.md:37']],
    ['skills/tidebell-release/SKILL.md', 'db:status', ['skills:19']],
    ['memory_summary.md', 'one affected test file', ['memory_summary.md:16']],
  ])('%s: %s', async (file, text, expected) => {
    const store = storeOf('v1-clean');
    expect(await store.ticked({ ids: [store.idOf(file, text)] })).toEqual(expected);
  });
});

test.each([
  ['The staging server listens on port 5432.', 'The staging server listens on port 6543.'],
  ['Use tabs in the Tidebell repository.', 'Use tabs in the Kiteboard repository.'],
  ['Always rebase before merging.', 'Never rebase before merging.'],
  [
    'FACT-ALPHA the deploy script needs a clean tree',
    'FACT-BETA the deploy script needs a green build and a tag',
  ],
  ['回答请使用中文。', '提交信息请使用英文。'],
])('“%s” goes and “%s” stays', async (doomed, parallel) => {
  const store = storeOf({
    'memory_summary.md': `- ${doomed}\n- ${parallel}\n`,
    'rollout_summaries/a.md': `thread_id: 01a09f09-e548-7000-8000-00000000000a\n\n- ${doomed}\n- ${parallel}\n`,
    'rollout_summaries/b.md': `thread_id: 01a09f09-e548-7000-8000-00000000000b\n\n- ${parallel}\n`,
  });
  expect(await store.ticked({ ids: [store.idOf('memory_summary.md', doomed)] })).toEqual([
    'memory_summary.md:1',
    'rollout_summaries:3',
  ]);
});

test('a rewording that shares only a rare name is traced to its source', async () => {
  const store = storeOf({
    'memory_summary.md': '- Ship every release by way of KESTREL.\n- Indent with tabs.\n',
    'rollout_summaries/a.md':
      'thread_id: 01a09f09-e548-7000-8000-00000000000a\n\n- Tabs are preferred for indenting.\n- deployments have to pass the KESTREL gateway, not the old proxy\n',
  });
  expect(await store.ticked({ ids: [store.idOf('memory_summary.md', 'KESTREL')] })).toEqual([
    'memory_summary.md:1',
    'rollout_summaries:4',
  ]);
});

test('a fact goes from titles and descriptions too, and a rewording in Japanese is found', async () => {
  const store = storeOf({
    'memory_summary.md':
      '- Marta is leaving the company in June.\n- 本番環境へのデプロイは金曜日に行わない。\n',
    'rollout_summaries/a.md':
      'thread_id: 01a09f09-e548-7000-8000-00000000000a\r\n\r\n# Marta is leaving the company in June\r\n\r\n## Task 1: Note that Marta leaves the company in June\r\n\r\ndescription: Marta leaving company, June\r\n\r\n- 金曜日は本番環境にデプロイしないこと\r\n- Keep this.\r\n',
  });
  await store.call('forget', { target: { ids: store.passages('memory_summary.md').map(({ id }) => id) } });
  expect(filesHolding(store.root, /Marta/)).toEqual([]);
  expect(Object.values(contentsOf(store.root))).toContain(
    'thread_id: 01a09f09-e548-7000-8000-00000000000a\r\n\r\n\r\n## Task 1\r\n\r\n\r\n- Keep this.\r\n',
  );
});

test('a repeat that the user unticks stays, also after enforce', async () => {
  const store = storeOf({
    'MEMORY.md': '# Task Group: A\n\n- Run the linter first.\n\n# Task Group: B\n\n- Run the linter first.\n',
  });
  const [first, second] = store.passages('MEMORY.md');
  await store.call('forget', { target: { ids: [first!.id] }, ticks: { also: [], keep: [second!.id] } });
  const { removeReturned } = await import('../../host/curation/returned.ts');
  await removeReturned({
    host: store.host,
    cwd: store.host.cwd,
    signal: new AbortController().signal,
    progress() {},
  });
  expect(store.passages('MEMORY.md').map(({ group }) => group)).toEqual(['B']);
});

test('a thread takes its task group with it, but not a note that stands there', async () => {
  const store = storeOf('v1-clean');
  await store.call('forget', { target: { threads: ['01a08ba1-15a8-7000-8000-0000026af222'] } });
  expect(filesHolding(store.root, /ForecastChart|retries|Task Group: Kiteboard/)).toEqual([]);
  await store.call('forget', { target: { project: '/home/dev/code/tidebell/' } });
  expect(filesHolding(store.root, /station_id|SQL/)).toEqual([]);
  expect(filesHolding(store.root, 'YYYY-MM-DD')).toHaveLength(3);
  expect(filesHolding(store.root, 'utf-8-sig')).toHaveLength(4);
});

test.each(['v1-clean', 'v1-messy'])(
  'forget then undo is the identity for every entry of %s',
  { timeout: 240_000 },
  async (fixture) => {
    const store = storeOf(fixture);
    const before = contentsOf(store.root);
    for (const { id } of ['memory_summary.md', 'MEMORY.md']
      .flatMap(store.passages)
      .filter(({ role }) => role === 'fact')) {
      await store.call('forget', { target: { ids: [id] } });
      expect(contentsOf(store.root)).not.toEqual(before);
      await store.call('undo');
      expect(contentsOf(store.root)).toEqual(before);
    }
  },
);

test(
  'forgetting changes only the entry’s own bytes, whatever the file’s are, and undo restores them',
  { timeout: 240_000 },
  async () => {
    const store = storeOf({});
    const noise = fc.uint8Array({ min: 0x80, maxLength: 4 }).map((array) => Buffer.from(array));
    const entry = fc.record({
      heading: fc.boolean(),
      word: fc.constantFrom('same', 'same', '日本語', 'é', '`code`'),
      noise,
      more: fc.constantFrom('', '  wrapped', '  - nested'),
      lineEnd: fc.constantFrom('\n', '\r\n'),
    });
    await fc.assert(
      fc.asyncProperty(
        fc.array(entry, { minLength: 1, maxLength: 8 }),
        fc.nat(),
        fc.boolean(),
        async (entries, pick, bom) => {
          const pieces = entries.flatMap(({ heading, word, noise: invalid, more, lineEnd }) => [
            Buffer.from(heading ? `${lineEnd}## Heading${lineEnd}${lineEnd}` : ''),
            Buffer.concat([
              Buffer.from(`- ${word} `),
              invalid,
              Buffer.from(`.${lineEnd}${more && more + lineEnd}`),
            ]),
          ]);
          const file = (parts: Buffer[]) => Buffer.concat([Buffer.from(bom ? '\uFEFF' : ''), ...parts]);
          store.write('MEMORY.md', file(pieces));
          const at = pick % entries.length;
          const { id } = store.passages('MEMORY.md').filter(({ parent }) => !parent)[at]!;
          const target = { ids: [id] };
          const { candidates } = await store.call('forgetPreview', { target });
          const keep = candidates.map(({ key }: any) => key).filter((key: string) => key !== id);
          await store.call('forget', { target, ticks: { also: [], keep } });
          expect(readFileSync(join(store.root, 'MEMORY.md'))).toEqual(file(pieces.toSpliced(2 * at + 1, 1)));
          await store.call('undo');
          expect(readFileSync(join(store.root, 'MEMORY.md'))).toEqual(file(pieces));
        },
      ),
      { numRuns: 40 },
    );
  },
);

test('a password that is also a word is scrubbed only where it is the password', () => {
  const text = Buffer.concat([
    Buffer.from([0xff]),
    Buffer.from(' We use marigold. See mysql://ana:marigold@db.corp/app\n'),
  ]);
  expect(redactor(['marigold'])(text).toString('latin1')).toBe(
    '\xff We use marigold. See mysql://ana:[REDACTED_SECRET]@db.corp/app\n',
  );
});

test('many secrets are scrubbed in one pass, among bytes that are no UTF-8', () => {
  const secrets = Array.from({ length: 500 }, (_, at) => (at % 2 ? `Ab${at}!x` : `sésame-${at}-ouvre`));
  const lines = (word: (secret: string) => string) =>
    Buffer.concat(
      secrets.flatMap((secret) => [Buffer.from([0xff]), Buffer.from(`用${word(secret)} zAb1!x\n`)]),
    );
  expect(redactor(secrets)(lines((secret) => secret))).toEqual(lines(() => '[REDACTED_SECRET]'));
});

test('history keeps 30 days and 64 MB, and our latest change whatever its size', async () => {
  const store = storeOf('v1-clean');
  const ids: string[] = [];
  for (const text of ['SQL before', 'retries', 'changelogs']) {
    ids.push(
      (await store.call('forget', { target: { ids: [store.idOf('memory_summary.md', text)] } })).change.id,
    );
  }
  const keptAfter = (sql: string, id = '') =>
    journal(store.host).write((database) => {
      database.run(sql, id);
      pruneHistory(database);
      return changeRows(database).map((row) => row.id);
    });
  expect(keptAfter('update changes set at = at - 31 * 86400000 where id = ?', ids[0])).toEqual([
    ids[2],
    ids[1],
  ]);
  const inflate =
    'update contents set deflated = zeroblob(70000000) where hash = (select before from edits where change = ?)';
  expect(keptAfter(inflate, ids[2])).toEqual([ids[2]]);
});

test('a scrub names a damaged journal that was set aside, also when the secret is nowhere else', async () => {
  const { host, call } = storeOf({ 'MEMORY.md': '- password = Tr0ub4dor-horse-91\n' });
  mkdirSync(dirname(journalPath(host)));
  writeFileSync(journalPath(host), 'password = Tr0ub4dor-horse-91\n'.repeat(100));

  const { change, notices } = await call('scrub');
  const notice = notices.find(({ code }: any) => code === 'secret-in-damaged-journal');
  expect(change.files).toEqual(['MEMORY.md']);
  expect(filesHolding(host.home, 'Tr0ub4dor').map((file) => resolve(host.home, file))).toEqual([notice.path]);
  expect(await call('scrub')).toEqual({ change: null, notices: [notice] });
  rmSync(notice.path);
  expect(await call('scrub')).toEqual({ change: null, notices: [] });
});

test('what an editor saves after a change was planned is kept', async () => {
  const { host, root, call, idOf } = storeOf({ 'MEMORY.md': '- Indent with tabs.\n- Walnuts are out.\n' });
  let isSaved = false;
  host.events.on('changed', (topic) => {
    if (topic !== 'journal' || isSaved) return;
    isSaved = true;
    appendFileSync(join(root, 'MEMORY.md'), '- Typed meanwhile.\n');
  });
  await call('forget', { target: { ids: [idOf('MEMORY.md', 'Walnuts')] } });
  expect(readFileSync(join(root, 'MEMORY.md'), 'utf8')).toBe('- Indent with tabs.\n- Typed meanwhile.\n');
  expect((await call('history')).changes).toHaveLength(1);
});

test('an undo keeps a line that is back in the file, although an earlier copy of it was erased', async () => {
  const text = '# Habits\n- Indent with tabs.\n- Walnuts are out.\n';
  const { root, write, call, idOf } = storeOf({ 'MEMORY.md': text });
  const forget = async (words: string) =>
    (await call('forget', { target: { ids: [idOf('MEMORY.md', words)] } })).change.id;
  const first = await forget('Walnuts');
  write('MEMORY.md', text);
  const second = await forget('tabs');
  await call('eraseCopy', { id: first });
  await call('undo', { id: second });
  expect(readFileSync(join(root, 'MEMORY.md'), 'utf8')).toBe(text);
});

test.each(['1. Tag last', '2) Tag last', '# of retries is 3', '> 5 retries is too many', '[ ] marks a task'])(
  'a remembered "%s" is listed as it was typed',
  async (text) => {
    const { host, write, call } = storeOf({});
    write('../config.toml', 'features.memories = true');
    write('MEMORY.md', '');
    await call('remember', { text: `- * ${text}` });
    expect((await call('list', { cwd: host.home })).memories.map((memory: any) => memory.text)).toEqual([
      text,
      text,
    ]);
  },
);

test('one request gives both sides of every file of a change', async () => {
  const { call, idOf } = storeOf({ 'memory_summary.md': 'v1\n- Use tabs.\n', 'MEMORY.md': '- Use tabs.\n' });
  const { change } = await call('forget', { target: { ids: [idOf('MEMORY.md', 'tabs')] } });
  expect(await call('changedTexts', { id: change.id })).toEqual({
    change,
    texts: [
      { before: 'v1\n- Use tabs.\n', after: 'v1\n' },
      { before: '- Use tabs.\n', after: '' },
    ],
  });
});

test('erasing a copy names a damaged journal that was set aside', async () => {
  const store = storeOf({ 'MEMORY.md': '- Deploy on Fridays.\n' });
  mkdirSync(dirname(journalPath(store.host)));
  writeFileSync(journalPath(store.host), 'Deploy on Fridays.\n'.repeat(100));
  const target = { ids: [store.idOf('MEMORY.md', 'Deploy on Fridays.')] };
  const { change } = await store.call('forget', { target });

  const { notices } = await store.call('eraseCopy', { id: change.id });
  expect(notices).toEqual([{ code: 'copy-in-damaged-journal', path: expect.stringContaining('.damaged-') }]);
});
