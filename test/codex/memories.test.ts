import { randomBytes } from 'node:crypto';
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import type { Entry, GivenPart } from '../../host/protocol/memories.ts';
import { codex, makeHome } from '../support/index.ts';

const note = 'extensions/ad_hoc/notes/2026-05-05T02-10-00-tabs.md';

describe.each(codex.stores)('a %s store', (store) => {
  test('lists and finds what Codex learned, with its thread, project and use', async () => {
    const home = await makeHome({ store });
    const [id = ''] = await home.remember('Deploy with ｐｎｐｍ ship.');
    home.model.on('turn', { cite: { entries: ['memory_summary.md:1-2|note=[x]'], threadIds: [id] } });
    await home.withCodex(async (driver) => driver.turn(await driver.startThread(), 'Deploy.'));

    const { memories, threads } = await home.json('list');
    const entry = memories.find(
      (memory: Entry) => memory.text === 'Deploy with ｐｎｐｍ ship.' && memory.threadIds.length > 0,
    );
    expect(entry).toMatchObject({ threadIds: [id], project: home.project });
    expect(entry.waiting).toBeUndefined();
    expect(threads).toMatchObject([{ id, uses: 1, recap: expect.stringMatching(/^rollout_summaries\//) }]);

    const { total, hits } = await home.json('search', 'PNPM', 'ship');
    const lines = home
      .files()
      .filter((file) => file.endsWith('.md'))
      .flatMap((file) => home.read(file).split('\n'));
    expect(total).toBe(lines.filter((line) => line.includes('ｐｎｐｍ ship')).length);
    expect(hits[0].file).toBe('memory_summary.md');
    for (const hit of hits) expect(home.read(hit.file).split('\n')[hit.line - 1]).toBe(hit.text);
  });

  test('"given" is exactly what Codex sends to the model', async () => {
    const home = await makeHome({ store });
    const summaries = [
      '\n \u0085v1\r\nshort\r\n\u00a0\n',
      '\uFEFFv1\n',
      'a'.repeat(10_000),
      `${'a'.repeat(5000)}${'b'.repeat(5001)}\n`,
      `é${'字😀\n'.repeat(3000)}x`,
      ' \n',
      Buffer.of(97, 0xff, 98),
    ];
    for (const summary of summaries) {
      home.write('memory_summary.md', summary);
      const { text, withheld } = await home.json('given');
      expect(withheld ? undefined : text).toBe(await home.nextSummary());
    }
    expect((await home.json('given')).withheld.code).toBe('given-not-utf8');
  });

  test('recaps and notes show as waiting until a consolidation succeeds', async () => {
    const home = await makeHome({ store });
    home.write(note, '- Use tabs.\n');
    home.model.on('consolidation', { status: 400, text: 'no such model' });
    await home.remember('Tag last.');
    const waiting = async () =>
      (await home.json('list')).memories
        .filter((entry: Entry) => entry.waiting)
        .map((entry: Entry) => entry.text);

    expect(existsSync(join(home.storeRoot, 'memory_summary.md'))).toBe(false);
    expect(await waiting()).toEqual(expect.arrayContaining(['Use tabs.', 'Tag last.']));
    expect((await home.cli('list')).stderr).toMatch(
      /wait for consolidation: 1\. Its last run failed with "failed_/,
    );

    home.model.on('consolidation');
    await home.runPipeline();
    expect(await waiting()).toEqual([]);
    home.write(note, '- Use spaces.\n');
    expect(await waiting()).toEqual(['Use spaces.']);
  });

  test('a note stops waiting in a store that has no recaps', async () => {
    const home = await makeHome({ store });
    await home.runPipeline();
    home.write(note, '- Use tabs.\n');
    const listed = async () => (await home.json('list')).memories.find((entry: Entry) => entry.file === note);
    expect((await listed()).waiting).toBe(true);
    await home.runPipeline();
    expect((await listed()).waiting).toBeUndefined();
  });
});

test('a summary past the cut says which projects are in it, and which are lost', async () => {
  const home = await makeHome();
  const topic = (project: string, lines: number) =>
    `### ${project}\n\n#### 2026-09-14\n\n${'- a topic with its keywords\n'.repeat(lines)}\n`;
  const projects = topic('/first', 200) + topic('/lost', 20) + topic('/third', 200) + topic(home.project, 2);
  home.write('memory_summary.md', `v1\n\n## What's in Memory\n\n${projects}`);

  const { text, parts, cut, bytes } = await home.json('given');
  const lines = text.split('\n');
  expect(parts.map((part: GivenPart) => part.relation)).toEqual([
    undefined,
    'other',
    'other',
    'other',
    'this',
  ]);
  expect(parts[2]).toEqual({
    project: '/lost',
    relation: 'other',
    bytes: topic('/lost', 20).length,
    givenBytes: 0,
  });
  expect(lines[parts[4].lines.first - 1]).toBe(`### ${home.project}`);
  expect(parts[4].lines.last).toBe(lines.length);
  expect(lines[cut.line - 1]).toContain('tokens truncated');
  expect(bytes - cut.bytes).toBe(10_000);
});

test.each([
  [{ enabled: false }, 'given-memories-off'],
  [{ memories: { use_memories: false } }, 'given-use-off'],
])('with %j nothing is given, and the store can still be read', async (options, code) => {
  const home = await makeHome({ ...options, store: 'v1' });
  home.plant('v1-clean');
  expect(await home.nextSummary()).toBeUndefined();
  expect(await home.json('given')).toMatchObject({ text: '', withheld: { code } });
  expect((await home.json('search', 'tidebell')).total).toBeGreaterThan(0);
});

test('no answer holds a secret, not even one line of a key', async () => {
  const home = await makeHome({ store: 'v1' });
  const token = `ghp_${randomBytes(18).toString('hex')}`;
  const body = [randomBytes(48).toString('base64'), randomBytes(48).toString('base64')];
  const key = [
    '-----BEGIN RSA',
    'PRIVATE KEY-----\n  ' + body.join('\n  ') + '\n  -----END RSA',
    'PRIVATE KEY-----',
  ].join(' ');
  const text = `# Task Group: ${token}\n\n## Using ${token}\n\n- Push with ${token}.\n- Sign with\n  ${key}\n- Plain.\n`;
  for (const file of ['MEMORY.md', 'memory_summary.md', 'rollout_summaries/a.md']) home.write(file, text);

  const host = await home.connect();
  const answers = await Promise.all([
    host.request('memories/list', { all: true }),
    host.request('memories/outline'),
    host.request('memories/project', { project: null }),
    host.request('memories/given'),
    host.request('memories/search', { query: 'push with' }),
    host.request('memories/search', { query: body[1] }),
  ]);
  for (const secret of [token, ...body]) expect(JSON.stringify(answers)).not.toContain(secret.slice(8, 24));
  expect(answers[0].memories.slice(0, 3).map((entry: Entry) => entry.secret)).toEqual([
    true,
    true,
    undefined,
  ]);
  expect([answers[4].total, answers[5].total]).toEqual([3, 0]);
});

test('the summary’s sources are followed to their recaps, in the store that Codex isn’t using too', async () => {
  const home = await makeHome({ store: 'v1' });
  home.plant('v1-clean');
  const recap = 'rollout_summaries/2026-09-14T08-30-21-7iwz-tidebell_migration_and_release.md';
  const id = '01a09f09-e548-7000-8000-000003a06b33';
  home.write(`../memories_v2/${recap}`, home.read(recap));
  home.write(
    '../memories_v2/memory_summary.md',
    `v1\n\n## What's in Memory\n\n### Tidebell\n\n- ${recap} — releases\n  - doc: CHANGELOG\n- older, see ${id}\n`,
  );

  const { memories } = await home.json('list', '--store', 'v2');
  const source = { threadIds: [id], evidence: [recap], project: '/home/dev/code/tidebell' };
  expect(memories.slice(0, 3)).toMatchObject([source, source, source]);
  expect((await home.cli('list')).stderr).toContain('--store v2');

  const host = await home.connect();
  expect((await host.request('memories/links', { folder: 'v2', file: 'memory_summary.md' })).links).toEqual([
    { line: 7, column: 2, length: recap.length, file: recap },
    { line: 9, column: 13, length: 36, file: recap, threadId: id },
  ]);
});

test('a running host follows the files, and an id outlives other edits but not its line', async () => {
  const home = await makeHome({ store: 'v1' });
  home.plant('v1-messy');
  const host = await home.connect();
  const { id } = (await host.request('memories/list')).memories.find((entry: Entry) =>
    entry.text.startsWith('Aliases go'),
  );
  const total = async () => (await host.request('memories/search', { query: 'quokka' })).total;
  expect(await total()).toBe(0);

  home.write('MEMORY.md', home.read('MEMORY.md').replace('- Aliases', '- Quokka first.\n- Aliases'));
  await expect.poll(total).toBe(1);
  expect((await host.request('memories/entry', { id })).entry.line).toBe(106);

  rmSync(join(home.storeRoot, 'MEMORY.md'));
  await expect(host.request('memories/entry', { id })).rejects.toMatchObject({
    data: { code: 'memory-not-found' },
  });
});

test('looking at an empty home creates nothing, and a file past the limit is named', async () => {
  const home = await makeHome({ store: 'v1' });
  expect(await home.json('list')).toMatchObject({ memories: [] });
  expect(await home.json('search', 'x')).toMatchObject({ total: 0, hits: [] });
  expect(home.files(home.path)).toEqual(['config.toml']);

  home.write('MEMORY.md', Buffer.alloc(17 * 2 ** 20, '- x\n'));
  home.write(note, '- x \u001b[31mred\n');
  for (const command of [['list'], ['search', 'x']]) {
    const { stdout, stderr } = await home.cli(...command);
    expect(stdout).toContain('x \uFFFD[31mred');
    expect(stderr).toContain('MEMORY.md is over the limit');
  }
});
