import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { signInToChatGpt } from '../support/chatgpt.ts';
import { entryId } from '../support/curation.ts';
import { makeHome } from '../support/index.ts';
import { contentsOf } from '../support/store-state.ts';

// What Codex's users have reported of the memories themselves, each brought about in the real Codex.

const stale = 'The build lives in the folder named legacy-build.';

test('one memory cannot be removed', async () => {
  const home = await makeHome();
  await home.remember(stale, 'Deploy on Tuesdays.');
  const before = contentsOf(home.storeRoot);
  const summary = home.read('memory_summary.md');
  const id = await entryId(home, 'legacy-build');
  expect((await home.cli('forget', id, '--dry-run')).stdout).toContain(stale);
  expect(contentsOf(home.storeRoot)).toEqual(before);

  const { change } = await home.json('forget', id, '--yes');
  const after = contentsOf(home.storeRoot);
  const others = Object.keys(before).filter((file) => !change.files.includes(file));
  expect(others.map((file) => after[file])).toEqual(others.map((file) => before[file]));
  // A line that cites the thread's recap is pointed at the copy that keeps its other facts.
  const lines = (text: string) =>
    text.split('\n').filter((line) => !/legacy-build|rollout_summaries\/|resources\//.test(line));
  expect(lines(home.read('memory_summary.md'))).toEqual(lines(summary));
  expect(await home.nextSummary()).not.toContain('legacy-build');

  const host = await home.connect();
  const notice = await host.after(() => home.remember(stale), 'memories/notice');
  expect(notice.message.code).toBe('forgotten-again');
  expect(await home.nextSummary()).not.toContain('legacy-build');
});

test('a full reset is confirmed, and backed up first', async () => {
  const home = await makeHome();
  await home.remember('Deploy on Tuesdays.');
  expect((await home.cli('reset')).code).toBe(2);
  expect(await home.nextSummary()).toContain('Tuesdays');
  await home.json('reset', '--yes');
  expect(await home.nextSummary()).toBeUndefined();
  await home.json('undo', '--yes');
  expect(await home.nextSummary()).toContain('Tuesdays');
});

test('the file grows and repeats itself', async () => {
  const home = await makeHome({ store: 'v1' });
  await home.remember('Deploy on Tuesdays.');
  const lesson = '- Run the migrations before the tests.\n';
  const task = (number: number) =>
    `## Task ${number}: step ${number}\n\n${Array.from({ length: 30 }, (_, line) => `- Detail ${line} of step ${number}, as a model writes it down at some length in its notes.\n`).join('')}\n`;
  const groups = Array.from({ length: 24 }, (_, group) => {
    const tasks = Array.from({ length: 6 }, (_unused, index) => task(6 * group + index + 1));
    return `# Task Group: area ${group}\n\n${tasks.join('')}## Reusable knowledge\n\n${lesson}- Area ${group} has an owner.\n\n`;
  });
  const text = groups.join('');
  expect(text.length).toBeGreaterThan(325_000);
  home.write('MEMORY.md', text);

  expect((await home.json('search', 'run the migrations')).total).toBe(24);
  const repeats = (await home.json('list')).memories.filter((entry: any) =>
    entry.text.includes('migrations'),
  );
  expect(repeats.map((entry: any) => entry.repeat)).toEqual(
    groups.map((_, index) => ({ index: index + 1, of: 24 })),
  );

  const { candidates } = await home.json('forget', repeats[0].id, '--dry-run');
  expect(candidates.map((candidate: any) => candidate.line)).toEqual(repeats.map((entry: any) => entry.line));
  await home.json(
    'forget',
    repeats[0].id,
    '--yes',
    '--keep',
    ...candidates.slice(1).map((candidate: any) => candidate.key),
  );
  await home.json('enforce');
  expect(home.read('MEMORY.md')).toBe(text.replace(lesson, ''));
});

test('projects bleed into each other', async () => {
  const home = await makeHome();
  const shop = home.addProject('shop');
  await home.addThread('Always use yarn.', { idleHours: 7, cwd: shop });
  await home.remember('Always use pnpm.');

  const given = await home.json('given');
  expect(given.text).toContain('yarn');
  expect((await home.nextSummary())?.trim()).toBe(given.text);
  expect(given.parts).toContainEqual(expect.objectContaining({ project: shop, relation: 'other' }));
  const { stderr } = await home.cli('given');
  expect(stderr).toContain('Every project gets this same text');
  expect(stderr).toContain(`Another project: ${shop}`);
});

test('an old memory beats a written rule', async () => {
  const home = await makeHome({ store: 'v1' });
  const [source] = await home.remember(stale);
  const { hits } = await home.json('search', 'legacy-build');
  const { memories, threads } = await home.json('list');
  const entry = memories.find(({ file, text }: any) => file === 'MEMORY.md' && text.includes('legacy-build'));
  expect(hits).toContainEqual(expect.objectContaining({ file: entry.file, line: entry.line }));
  expect(entry).toMatchObject({
    threadIds: [source],
    updatedAt: Number(home.threadRow(source ?? '').updated_at) * 1000,
  });
  expect(threads).toMatchObject([{ id: source, title: stale }]);

  await home.json('correct', entry.id, 'Build into dist.', '--yes');
  const summary = await home.nextSummary();
  expect(summary).toContain('Build into dist.');
  expect(summary).not.toContain('legacy-build');
});

test('there is no "remember this now"', async () => {
  const home = await makeHome();
  await home.addThread('From last month.', { idleHours: 30 * 24 });
  await home.json('remember', 'Squash before merging.');
  expect(await home.nextSummary()).toContain('Squash before merging.');
  expect((await home.cli('list')).stdout).toMatch(/Squash before merging\..*\[waiting for consolidation\]/);

  await home.runPipeline();
  expect((await home.cli('list')).stdout).not.toContain('waiting for consolidation');
  expect(await home.nextSummary()).toContain('Squash before merging.');
  expect((await home.cli('threads')).stdout).toMatch(/Too old +From last month\./);
});

test('a thread’s setting cannot be seen', async () => {
  const home = await makeHome();
  const id = await home.addThread('I prefer tabs.');
  expect((await home.json('contribute', id, 'off')).thread).toMatchObject({
    contributes: false,
    pending: [],
  });
  expect(home.threadRow(id).memory_mode).toBe('disabled');

  await home.withCodex((user) => user.setMode(id, 'enabled'));
  expect((await home.json('threads')).threads).toMatchObject([{ id, contributes: true }]);
});

test('a second machine starts empty', async () => {
  const home = await makeHome();
  await home.remember('Deploy on Tuesdays.');
  const password = ['k3Jq', '9vXz', '27Lm'].join('');
  home.write(
    'memory_summary.md',
    `${home.read('memory_summary.md')}\n- Use postgres://app:${password}@db/shop\n`,
  );
  signInToChatGpt(home);
  const archive = join(home.root, 'memories.zip');
  const { stdout, stderr } = await home.cli('export', archive);
  expect(stdout + stderr).not.toMatch(/\b(?:synced|syncs|in sync)\b/i);

  const files = unzipSync(readFileSync(archive));
  const content = Object.values(files)
    .map((bytes) => strFromU8(bytes))
    .join('\n');
  expect(Object.keys(files).filter((name) => /auth\.json|\.jsonl$|\.sqlite|config\.toml/.test(name))).toEqual(
    [],
  );
  expect(content).toContain('Deploy on Tuesdays.');
  expect(content).not.toContain(password);

  const second = await makeHome();
  await second.json('import', archive);
  await second.runPipeline();
  expect(await second.nextSummary()).toContain('Deploy on Tuesdays.');
});
