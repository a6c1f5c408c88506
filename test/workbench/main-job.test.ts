import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { makeHome } from '../support/index.ts';
import { openWorkbench } from '../support/workbench/index.ts';

const threadControls = [
  'This Thread: Toggle Contribution to Memories',
  'This Thread: Toggle Use of Memories',
  'New Thread…',
];

test('enable, exclude a thread, read the folder; thread controls follow the switch', async () => {
  const home = await makeHome({ enabled: false, store: 'v1' });
  const kept = await home.addThread('I prefer tabs in Makefiles.', { idleHours: 8 });
  const excluded = await home.addThread('$(zap) **Private** [plan](command:x)', { idleHours: 7 });
  const code = await openWorkbench(home);
  const offered = async () => (await code.commands()).filter((title) => threadControls.includes(title));

  await expect.poll(() => code.status()).toBe('Memories: Off');
  expect(await offered()).toEqual([]);
  await code.clickStatus();
  await expect.poll(() => code.quickInput()).toContain('Enable Memories');
  expect(await code.quickInput()).not.toContain('Contribute');
  await code.press('Escape');
  await code.run('Codex Memories: Show Memory Folder');
  const folder = await code.view('Codex Memory Folder');
  await expect.poll(() => folder.text()).toContain('Memories are off');

  await code.run('Codex Memories: Enable Memories');
  expect((await code.dialog()).text).toMatch(/last 10 days.*your quota.*mine now: 2/);
  await code.screenshot('main-enable');
  await code.answer(/^Enable$/);
  await expect.poll(() => code.status()).toMatch(/^Memories: On · \$.\(zap\) \*\*Private/);
  expect(await offered()).toHaveLength(threadControls.length);
  await expect.poll(() => folder.text()).toContain('Codex has stored nothing yet');

  await code.clickStatus();
  await code.screenshot('main-controls');
  await code.pick('Contribute: On');
  await expect.poll(() => code.status()).toContain('(excluded)');
  expect(home.threadRow(excluded).memory_mode).toBe('disabled');
  expect(await code.statusTooltip()).toMatch(
    /\*\*Private\*\*[^]*features\.memories\s+true\s+your config[^]*v1/,
  );
  await code.screenshot('main-tooltip');

  await home.runPipeline();
  expect(home.model.of('extraction').map((request) => request.threadId)).toEqual([kept]);
  await folder.click('memory_summary.md');
  await expect.poll(() => code.editorText()).toContain('I prefer tabs in Makefiles.');
  expect(await folder.text()).toMatch(/summary[^]*durable entries[^]*recent inputs[^]*evidence/);
  await code.screenshot('main-folder');
  home.write('memory_summary.md', 'Changed from outside.\n');
  await expect.poll(() => code.editorText()).toContain('Changed from outside.');

  await home.json('disable');
  await expect.poll(() => code.status()).toBe('Memories: Off');
  expect(await offered()).toEqual([]);
  await home.json('enable');
  await expect.poll(offered).toHaveLength(threadControls.length);
}, 240_000);

test('settings change from the palette, and a broken config says where', async () => {
  const home = await makeHome();
  const waiting = await home.addThread('Not mined yet.', { idleHours: 7 });
  const code = await openWorkbench(home);
  const setting = async (key) => (await home.json('status')).settings[key].value;
  await expect.poll(() => code.status()).toMatch(/^Memories: On/);

  await code.run('Codex Memories: All New Threads: Toggle Use of Memories');
  await code.toast('New threads are not given memories');
  await code.run('Codex Memories: Toggle Exclusion of Threads with External Context');
  await expect.poll(() => setting('disable_on_external_context')).toBe(true);
  await code.run('Codex Memories: All New Threads: Toggle Generation of Memories');
  await code.toast('Threads waiting: 1', 'Exclude Them');
  await expect.poll(() => home.threadRow(waiting).memory_mode).toBe('disabled');

  await code.run('Codex Memories: Edit a Memory Setting…');
  await code.pick('min_rollout_idle_hours');
  await expect.poll(() => code.quickInput()).toContain('Leave it empty');
  await code.type('99');
  await expect.poll(() => code.quickInput()).toContain('from 1 to 48');
  await code.type('2');
  await expect.poll(() => setting('min_rollout_idle_hours')).toBe(2);

  const good = readFileSync(home.configPath, 'utf8');
  writeFileSync(home.configPath, `${good}\n[twice]\n[twice]\n`);
  await expect.poll(() => code.status()).toMatch(/^Memories: Config Error/);
  expect(await code.statusTooltip()).toMatch(/config\.toml, line \d+: This table or key is a duplicate/);
  await code.clickStatus();
  await code.pick('Open Config');
  await expect.poll(() => code.editorText()).toContain('[twice]');
  const [memories, threads] = [await code.view('Memories'), await code.view('Threads')];
  await expect.poll(() => memories.text()).toMatch(/^Codex’s config has an error/);
  await expect.poll(() => threads.text()).toContain('is a duplicate');
  const message = threads.pane.locator('.message');
  expect(await message.evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
  await code.screenshot('main-broken-config');
  writeFileSync(home.configPath, good);
  await expect.poll(() => code.status()).toMatch(/^Memories: On/);

  const folder = await code.view('Codex Memory Folder');
  code.configure({ 'codexMemories.codexHome': `${home.root}/nowhere` });
  await expect.poll(() => folder.text()).toContain('no home folder');
  code.configure({ 'codexMemories.codexPath': `${home.root}/no-codex` });
  await expect.poll(() => folder.text()).toContain('Codex was not found');
  await expect.poll(() => code.status()).toBe('Memories: Off · Codex not found');
  await code.screenshot('main-no-codex');
}, 240_000);
