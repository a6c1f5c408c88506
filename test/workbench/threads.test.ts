import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { removeDatabase } from '../support/faults.ts';
import { makeHome } from '../support/index.ts';
import { openWorkbench } from '../support/workbench/index.ts';

const markup = '$(bug) [run](command:x) <b>';

test('threads are explained, excluded, filtered and pinned, and their exclusions last', async () => {
  const home = await makeHome();
  const failed = await home.addThread('Port the billing service', { idleHours: 9 });
  home.model.on('extraction', (request) =>
    request.threadId === failed ? { status: 400, text: 'context_length_exceeded' } : undefined,
  );
  await home.remember('I prefer tabs');
  home.sql('memories', 'update jobs set retry_remaining = 0 where job_key = ?', failed);
  const queued = await home.addThread('Fix the parser', { idleHours: 8 });
  const active = await home.addThread(markup, { idleHours: 1 });
  await home.addThread('Elsewhere', { cwd: home.addProject('other') });
  const modeOf = (id: string) => home.threadRow(id).memory_mode;

  const code = await openWorkbench(home);
  const view = await (await code.view('Threads')).maximize();
  await expect
    .poll(() => view.rows())
    .toEqual([
      'project 4',
      expect.stringMatching(/\(bug\) \[run\]\(command:x\) <b> Eligible at .*, after 6 idle hours\.$/),
      'I prefer tabs Remembered: its recap is in the memories.',
      'Fix the parser #1 in the queue; Codex takes 2 each time you send a message.',
      'Port the billing service Failed for good: the thread is too long for the model.',
      'other 1',
    ]);
  expect(await view.tooltip('Port the billing')).toContain('context_length_exceeded');
  await code.screenshot('threads');

  // The palette acts on the thread that the status bar names.
  await code.run('Codex Memories: This Thread: Toggle Contribution to Memories');
  await code.toast(/<b>” no longer contributes/, 'Undo');
  await code.toast(/<b>” contributes to memories/);
  expect(modeOf(active)).toBe('enabled');

  await view.act('I prefer tabs', 'Open Recap');
  await expect.poll(() => code.editorText()).toContain('thread_id:');

  await view.choose('Fix the parser', 'Pin as Current Thread');
  await expect.poll(() => code.status()).toContain('Fix the parser');
  await view.row('Pinned');
  await view.choose('Fix the parser', 'Unpin Current Thread');
  await expect.poll(() => code.status()).not.toContain('Fix the parser');

  // Time alone moves a thread on.
  home.age(active, 6 - 8 / 3600);
  await expect.poll(() => view.text()).toMatch(/<b>\s*#1 in the queue/);

  await view.click('Fix the parser');
  await (
    await view.row('Port the billing')
  ).click({ modifiers: ['ControlOrMeta'], position: { x: 80, y: 10 } });
  await view.choose('Fix the parser', 'Exclude from Memories');
  await code.toast('Threads excluded: 2.');
  expect([queued, failed].map(modeOf)).toEqual(['disabled', 'disabled']);

  await view.toolbar('Filter Threads by State');
  await code.page.locator('.quick-input-list .monaco-list-row', { hasText: 'Excluded' }).click();
  await code.press('Enter');
  await expect
    .poll(() => view.rows())
    .toEqual(['project 2', 'Fix the parser You excluded it.', 'Port the billing service You excluded it.']);

  await home.withCodex(async (user) => {
    const fork = await user.fork(queued, { config: { 'features.memories': false } });
    await user.turn(fork, 'Go on.');
  });
  await expect.poll(() => view.text()).toContain('Excluded, like the thread that it was forked from.');
  await code.screenshot('threads-filtered');
  await view.toolbar('Show All Threads');
  await expect.poll(() => view.rows()).toContain('other 1');

  if (process.platform !== 'win32') {
    removeDatabase(home.databasePath('state'));
    await home.withCodex((user) => user.listThreads());
    await code.toast('Codex rebuilt its database');
    await expect.poll(() => [queued, failed].map(modeOf)).toEqual(['disabled', 'disabled']);
  }

  await home.json('disable');
  await expect.poll(() => code.status()).toMatch(/^Memories: Off/);
  expect((await view.menu('I prefer tabs')).join()).not.toMatch(/Exclude from|Pin as/);
});

test('a rule is previewed, added and removed, and a default goes into the project', async () => {
  const home = await makeHome();
  const [newest] = await home.seed({ threads: 10_000 });
  const id = await home.addThread('A client’s secret', { cwd: home.addProject('acme'), idleHours: 7 });
  const code = await openWorkbench(home);
  const threads = await (await code.view('Threads')).maximize();
  await expect.poll(async () => (await threads.rows())[0]).toBe('project 1250');
  home.sql('state', "update threads set name = 'Renamed' where id = ?", newest!);
  await expect.poll(async () => (await threads.rows())[1]).toMatch(/^Renamed/);

  await code.run('Codex Memories: Add a Rule');
  await code.pick('Threads under a folder');
  await code.pick('acme');
  expect((await code.dialog()).text).toMatch(/would exclude now: 1\.\s*• A client’s secret/);
  await code.screenshot('rule-preview');
  await code.answer('Add Rule');
  await code.toast('The rule is added. Threads excluded: 1.');
  expect(home.threadRow(id).memory_mode).toBe('disabled');

  await code.run('Codex Memories: This Project: Set a Default');
  await code.pick('Use in this project');
  await code.pick('Off');
  await code.toast('not trusted');
  expect(readFileSync(join(home.project, '.codex', 'config.toml'), 'utf8')).toContain('use_memories = false');

  const rules = await code.view('Rules and Defaults');
  await rules.row('acme');
  await code.screenshot('rules');
  await rules.act('acme', 'Remove a Rule');
  await code.toast('Threads that contribute again: 1.');
  expect(home.threadRow(id).memory_mode).toBe('enabled');
});
