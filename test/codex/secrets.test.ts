import { existsSync, readFileSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { entryId, historyText } from '../support/curation.ts';
import { codex, makeHome } from '../support/index.ts';
import { Draw, pem } from '../support/secrets/draw.ts';
import { ordinaryText } from '../support/secrets/ordinary.ts';
import { filesHolding } from '../support/store-state.ts';

const draw = new Draw('host');
const token = draw.fill('glpat-{A20}');
const password = draw.fill('{Word}{D4}');

describe.each(codex.stores)('store %s', (store) => {
  test('a secret that Codex lets through is found, scrubbed, and no longer sent', async () => {
    const home = await makeHome({ store });
    await home.remember(`The mirror job pushes with ${token} every night.`);
    expect(await home.nextSummary()).toContain(token);

    const found = await home.cli('--json', 'secrets');
    expect(found.code).toBe(1);
    expect(found.stdout).not.toContain(token.slice(6, 14));
    const inSummary = found.json.findings.find(({ file }) => file === 'memory_summary.md');
    expect(inSummary).toMatchObject({
      store,
      rule: 'gitlab',
      masked: expect.stringContaining('with ••••••••'),
    });
    expect(home.read('memory_summary.md').split('\n')[inSummary.line - 1]).toContain(token);

    expect((await home.cli('secrets', '--scrub')).code).toBe(2);
    expect(await home.json('secrets', '--scrub', '--yes')).toMatchObject({
      findings: [],
      change: { kind: 'scrub' },
    });
    const summary = await home.nextSummary();
    expect(summary).toContain('The mirror job pushes');
    expect(summary).not.toContain(token);
  });
});

test('both stores are scanned with memories off, and looking creates nothing', async () => {
  const home = await makeHome({ enabled: false });
  const before = home.files(home.path);
  expect(await home.json('secrets')).toEqual({ findings: [], dismissed: [], unread: [] });
  await home.json('secrets', '--review');
  expect(home.files(home.path)).toEqual(before);

  home.write(join(home.path, 'memories/skills/a/run.sh'), `\uFEFFset -e\r\nexport CI_TOKEN=${token}\r\n`);
  home.write(join(home.path, 'memories_v2/memory_summary.md'), `v1\n\n数据库密码：${password}，勿外传\n`);
  const { json } = await home.cli('--json', 'secrets');
  expect(json.findings).toMatchObject([
    { store: 'v1', file: 'skills/a/run.sh', line: 2, masked: 'export CI_TOKEN=••••••••' },
    { store: 'v2', file: 'memory_summary.md', line: 3, masked: '数据库密码：••••••••，勿外传' },
  ]);
  expect(existsSync(join(home.path, 'codex-memories'))).toBe(false);
});

test('no list shows a secret, not even one line of a private key', async () => {
  const home = await makeHome({ store: 'v1' });
  const key = draw.fill(pem('OPENSSH'));
  const keyLine = key.split('\n')[2];
  await home.addThread(`${'Why does the push fail with '.repeat(2)}${token}?`);
  home.write('MEMORY.md', `# Task Group: deploy\n\n- The key:\n\n${key}\n\n- password:\n  ${password}\n`);
  for (const command of [
    ['secrets'],
    ['list'],
    ['threads'],
    ['search', keyLine.slice(30, 36)],
    ['search', password.slice(0, 4)],
  ]) {
    const { stdout } = await home.cli('--json', ...command);
    for (const piece of [token.slice(6, 12), keyLine.slice(0, 8), keyLine.slice(22, 30), password])
      expect(stdout, command[0]).not.toContain(piece);
  }
});

test.each([password, 'quokka', 'tr0ub!'])(
  '%#: a password that one file labels is masked wherever it stands',
  async (value) => {
    const home = await makeHome({ store: 'v1' });
    const thread = await home.addThread(`Try ${value} on staging`);
    home.write(
      'memory_summary.md',
      `v1\n\n## Tips on ${value}\n\n- Log in with ${value}, as ${token} does.\n`,
    );
    const host = await home.connect();
    const title = async () => (await host.request('memories/threads')).threads[0].title;
    expect(await title()).toBe(`Try ${value} on staging`);

    home.write(join(home.path, 'memories_v2/memory_summary.md'), `v1\n\n- password = ${value}\n`);
    await expect.poll(title).toBe('Try •••••••• on staging');
    const [entry] = (await home.json('list')).memories;
    expect(entry).toMatchObject({
      section: 'Tips on ••••••••',
      text: 'Log in with ••••••••, as •••••••• does.',
    });
    const lists = [
      ['threads'],
      ['search', 'log in'],
      ['given'],
      ['secrets'],
      ['forget', entry.id, '--dry-run'],
    ];
    for (const args of [...lists, ['forget', '--thread', thread, '--yes'], ['history']]) {
      const { stdout } = await home.cli('--json', ...args);
      expect(stdout, args[0]).toContain('••••••••');
      expect(stdout, args[0]).not.toContain(value);
    }
  },
);

test('search does not tell whether a guess at a secret is right', async () => {
  const home = await makeHome({ store: 'v1' });
  home.write('memory_summary.md', `v1\n\n- password = ${password}\n- Push with ${token}.\n`);
  home.write('MEMORY.md', `- Log in with ${password}.\n`);
  const total = async (...args: string[]) => (await home.json('search', ...args)).total;
  expect(await total('with')).toBe(2);
  for (const guess of [password, `= ${password[0]}`, `in with ${password[0]}`, token.slice(8, 16)])
    expect(await total(guess)).toBe(0);
  expect(await total('--words', 'push', token.slice(8, 16))).toBe(0);
});

test.each(['history and baseline', 'baseline alone'])(
  'a forgotten secret is scrubbed from the %s',
  async (where) => {
    const home = await makeHome({ store: 'v1' });
    await home.remember(`The mirror job pushes with ${token} every night.`, 'Indent with tabs.');
    const { change, notices } = await home.json(
      'forget',
      await entryId(home, 'The mirror job pushes with'),
      '--yes',
    );
    expect(notices).toContainEqual({ code: 'secret-unscrubbed' });
    expect((await home.json('secrets')).findings).toEqual([]);
    if (where === 'baseline alone') await home.json('history', change.id, '--erase', '--yes');
    expect((await historyText(home)).includes(token)).toBe(where !== 'baseline alone');

    expect((await home.json('secrets', '--scrub', '--yes')).change).toMatchObject({ kind: 'scrub' });
    expect(await historyText(home)).not.toContain(token);
    expect(existsSync(join(home.storeRoot, '.git'))).toBe(false);
    expect((await home.json('secrets', '--scrub', '--yes')).change).toBe(null);
    if (where !== 'baseline alone') await home.json('undo', change.id, '--yes');
    await home.runPipeline();
    expect(filesHolding(home.storeRoot, token)).toEqual([]);
  },
);

test('a dismissal follows the text into other files, keeps only a hash, and can be taken back', async () => {
  const home = await makeHome({ store: 'v1' });
  home.write('MEMORY.md', `- Fixture: password = ${password}\n`);
  const [{ id }] = (await home.cli('--json', 'secrets')).json.findings;
  expect((await home.json('secrets', '--dismiss', id)).findings).toEqual([]);

  home.write('MEMORY.md', `- Moved.\n- pwd=${password}\n`);
  home.write('memory_summary.md', `- The password is ${password}.\n`);
  const { dismissed } = await home.json('secrets');
  expect(dismissed).toHaveLength(2);
  for (const file of home.files(join(home.path, 'codex-memories')))
    expect(readFileSync(join(home.path, 'codex-memories', file), 'latin1')).not.toContain(password);

  expect((await home.cli('--json', 'secrets', '--restore', id)).json.error.code).toBe('finding-not-found');
  const restored = await home.cli('--json', 'secrets', '--restore', dismissed[0].id);
  expect([restored.code, restored.json.findings.length]).toEqual([1, 2]);
});

test('a file too large to scan is named, and fails the command', async () => {
  const home = await makeHome({ store: 'v1' });
  home.write('MEMORY.md', '');
  truncateSync(join(home.storeRoot, 'MEMORY.md'), 17 * 2 ** 20);
  const { code, stdout } = await home.cli('secrets');
  expect(code).toBe(1);
  expect(stdout).toMatch(/Not scanned:\n.*MEMORY\.md is over the limit/);
});

test('a running host sees a new secret, and answers other requests during a long scan', async () => {
  const home = await makeHome({ store: 'v1' });
  home.write('MEMORY.md', '- Nothing yet.\n');
  const host = await home.connect();
  await host.request('memories/status');
  expect((await host.request('memories/secrets')).findings).toEqual([]);

  await host.after(() => home.write('MEMORY.md', `${ordinaryText(100_000).repeat(80)}- ${token}\n`));
  await expect
    .poll(async () => (await host.request('memories/stat', { folder: 'v1', file: 'MEMORY.md' })).size)
    .toBeGreaterThan(8_000_000);
  let findings;
  const scan = host.request('memories/secrets').then((result) => ({ findings } = result));
  // Each is sent after the last one's answer, so a scan that kept the host to itself would end first.
  for (let round = 0; round < 3; round++) await host.request('memories/status');
  expect(findings).toBeUndefined();
  await scan;
  expect(findings).toMatchObject([{ rule: 'gitlab' }]);
});

test('the review lists what a copy of the home would give away', async () => {
  const home = await makeHome({ store: 'v1' });
  await home.remember('Mail ana@corp.test about /Users/ana/shop.');
  home.write(join(home.path, 'auth.json'), '{}');
  const review = await home.json('secrets', '--review');
  expect(review.emails).toMatchObject([{ text: 'ana@corp.test', file: 'MEMORY.md' }]);
  expect(review.homePaths.map(({ text }) => text)).toContain('/Users/ana');
  expect(Object.fromEntries(review.exposures.map(({ kind, paths }) => [kind, paths]))).toMatchObject({
    credentials: ['auth.json'],
    'thread-logs': expect.arrayContaining(['sessions']),
    baseline: [join('memories', '.git')],
  });
});
