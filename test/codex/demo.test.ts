import { expect, onTestFinished, test } from 'vitest';
import { makeDemo } from '../../scripts/demo/demo.ts';

test('the real Codex makes the demo home, with memories, a failure and threads that it leaves alone', async () => {
  const home = await makeDemo();
  onTestFinished(() => home.dispose());

  expect(home.sql('state', 'select memory_mode, count(*) n from threads group by 1 order by 1')).toEqual([
    { memory_mode: 'disabled', n: 1 },
    { memory_mode: 'enabled', n: 12 },
    { memory_mode: 'polluted', n: 1 },
  ]);
  expect(home.sql('memories', "select 1 from jobs where status = 'error'")).toHaveLength(1);
  expect(home.sql('memories', 'select 1 from stage1_outputs where selected_for_phase2')).toHaveLength(6);
  expect(home.sql('memories', 'select usage_count from stage1_outputs where usage_count')).toEqual([
    { usage_count: 2 },
  ]);
  expect(await home.nextSummary()).toContain('- Write the failing test before fixing a bug.');
});
