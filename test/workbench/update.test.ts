import { expect, test } from 'vitest';
import { signInToChatGpt } from '../support/chatgpt.ts';
import { makeHome } from '../support/index.ts';
import { openWorkbench } from '../support/workbench/index.ts';

const update = 'Codex Memories: Update Memories Now…';

test('an update asks first, says what blocks it, and outlives Cancel and the window', async () => {
  const home = await makeHome();
  for (const fact of ['I prefer tabs.', 'I tag last.', 'I use pnpm.'])
    await home.addThread(fact, { idleHours: 7 });
  signInToChatGpt(home, { usedPercent: 90 });
  const code = await openWorkbench(home);

  await code.run(update);
  expect((await code.dialog()).text).toMatch(/spends your quota.*ready: 3, of which Codex takes 2/);
  await code.screenshot('update-ask');
  await code.answer(/^Update$/);
  expect(await code.toast('No thread was extracted')).toMatch(/10% is\. The quota resets at/);
  expect(home.model.of('extraction')).toEqual([]);

  signInToChatGpt(home, { usedPercent: 10 });
  const [extraction, consolidation] = [home.model.hold('extraction'), home.model.hold('consolidation')];
  await code.run(update);
  await code.answer('Take 3 Threads');
  await code.toast('0 of 3 done');
  await code.screenshot('update-progress');
  await code.toast('0 of 3 done', 'Cancel');
  await code.toast('goes on in the background');
  extraction.release();
  await consolidation.reached();

  await code.page.reload();
  await expect.poll(() => code.status()).toMatch(/^Memories: On/);
  await code.run(update);
  await code.toast('Consolidating');
  consolidation.release();
  await code.toast('Threads extracted: 3. The memories were consolidated.', 'Show Which');
  await code.pick('I tag last.');
  await expect.poll(() => code.editorText()).toContain('I tag last.');
  expect(home.sql('memories', 'select distinct status from jobs')).toEqual([{ status: 'done' }]);
  expect(home.sql('state', 'select id from threads')).toHaveLength(3);
});
