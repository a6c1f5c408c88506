import { expect, test } from 'vitest';
import { signInToChatGpt } from '../support/chatgpt.ts';
import { refusals } from '../support/doctor.ts';
import { makeHome } from '../support/index.ts';
import { openWorkbench } from '../support/workbench/index.ts';

const doctor = "Codex Memories: Why Aren't Memories Working?";

test('an error shows quietly in the status bar, and the doctor’s fixes work and can be undone', async () => {
  const home = await makeHome({ memories: { use_memories: false }, config: { model: 'local-model' } });
  const diary = await home.addThread('My diary.', { idleHours: 1 });
  const provider = '$(bug) [local](command:workbench.action.quit)';
  home.sql('state', 'update threads set model_provider = ? where id = ?', provider, diary);
  signInToChatGpt(home, { usedPercent: 10 });
  const code = await openWorkbench(home);
  const config = () => home.read(home.configPath);

  home.model.on('extraction', ({ body }) => (body.model === 'local-model' ? undefined : refusals.model));
  await home.remember('I prefer tabs.');
  await expect.poll(() => code.status()).toContain('Jobs are failing');
  expect(await code.toasts()).toEqual([]);

  signInToChatGpt(home, { usedPercent: 90 });
  await code.clickStatus();
  await code.pick('Jobs are failing');
  await expect.poll(() => code.quickInput()).toMatch(/Low quota.*Paused for quota/s);
  expect((await code.quickInput()).replaceAll('\u200b', '')).toContain(provider);
  await code.screenshot('doctor');
  await code.pick('Models not chosen');
  expect((await code.dialog()).text).toContain('extract_model and consolidation_model');
  await code.screenshot('doctor-finding');
  const before = config();
  await code.answer('Choose a Model');
  await code.type('local-model');
  await code.toast('consolidation_model is now local-model', 'Undo');
  await expect.poll(config).toBe(before);

  await code.run(doctor);
  const row = code.page.locator('.quick-input-list .monaco-list-row', { hasText: 'Use is off' });
  await row.hover();
  await row.getByRole('button', { name: 'Set use_memories to true' }).click();
  await code.toast('use_memories is now true', 'Undo');
  await expect.poll(config).toBe(before);

  await code.run(doctor);
  await code.pick('Threads would go to another provider');
  await code.answer('Exclude These Threads');
  await expect.poll(() => home.threadRow(diary).memory_mode).toBe('disabled');
  await code.toast('no longer contributes', 'Undo');
  await expect.poll(() => home.threadRow(diary).memory_mode).toBe('enabled');

  await code.run(doctor);
  await code.pick('Copy Report');
  await code.toast('The report is copied');
  await code.run('File: New Untitled Text File');
  await code.press('ControlOrMeta+V');
  await expect.poll(() => code.editorText()).toMatch(/Codex.Memories.doctor.*quota-low/s);

  signInToChatGpt(home, { usedPercent: 10 });
  await home.json('set', 'extract_model', 'local-model');
  home.sql('memories', 'update jobs set retry_at = 1');
  await home.runPipeline();
  await expect.poll(() => code.status()).not.toContain('Jobs are failing');
});
