import { statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { makeHome } from '../support/index.ts';
import { openWorkbench } from '../support/workbench/index.ts';

const tabs =
  'Indent Makefiles with tabs, since make reads a line that starts with spaces as an error and not as a recipe.';

test('a thread is remembered, then all is exported, reset and imported', async () => {
  const home = await makeHome();
  await home.addThread('Tabs in Makefiles, please.', { name: 'Build rules' });
  const code = await openWorkbench(home, { settings: { 'files.simpleDialog.enable': true } });

  home.model.on('turn', { json: { facts: [tabs, 'It rains today $(bug).'] } });
  await (await code.view('Threads')).choose('Build rules', 'Remember This Thread…');
  expect((await code.dialog()).text).toMatch(/Build rules[^]*spends your Codex quota/);
  await code.answer('Propose Facts');
  await expect.poll(() => code.quickInput()).toContain('2 Selected');
  await code.page.locator('.quick-input-list .monaco-list-row', { hasText: 'rains' }).click();
  await expect.poll(() => code.quickInput()).toContain('1 Selected');
  await code.screenshot('remember-thread');
  await code.page.locator('.quick-input-widget').getByRole('button', { name: 'OK' }).click();
  await code.toast('Remembered');
  home.model.on('turn');
  expect(await home.nextSummary()).toContain(tabs);
  expect(await home.nextSummary()).not.toContain('rains');

  const file = join(home.root, 'moved.zip');
  const chooseFile = async (title: string) => {
    await code.run(`Codex Memories: ${title}…`);
    await expect.poll(() => code.quickInput()).toMatch(new RegExp(`${title}[^]*\\.\\.`));
    await code.type(file);
  };
  await chooseFile('Export Memories');
  await code.toast('Exported');
  expect(statSync(file).mode & 0o777).toBe(process.platform === 'win32' ? 0o666 : 0o600);

  await code.run('Codex Memories: Reset All Memories…');
  expect((await code.dialog()).text).toMatch(/Threads to exclude[^]*snapshot/);
  await code.screenshot('reset-preview');
  await code.answer('Reset');
  await code.toast('Reset all memories');
  expect(await home.nextSummary()).toBeUndefined();

  await chooseFile('Import Memories');
  await code.toast('Imported');
  expect(await home.nextSummary()).toContain(tabs);
});
