import { describe, expect, test } from 'vitest';
import { codex, makeHome } from '../support/index.ts';

describe.each(codex.stores)('the real Codex with a %s store', (store) => {
  test('remembers an idle thread, leaves an active one, and tells the next thread', async () => {
    const home = await makeHome({ store });
    await home.addThread('I like spaces.');
    const [id] = await home.remember('I prefer "tabs".');

    expect(home.model.of('extraction')).toMatchObject([{ threadId: id, said: ['I prefer "tabs".'] }]);
    expect(home.sql('memories', 'select thread_id, selected_for_phase2 from stage1_outputs')).toEqual([
      { thread_id: id, selected_for_phase2: 1 },
    ]);
    expect(home.sql('state', 'select id from threads')).toHaveLength(2);
    expect(await home.nextSummary()).toBe(home.read('memory_summary.md').trim());
    expect(home.read('memory_summary.md')).toContain('- I prefer "tabs".');
  });

  test('lists seeded threads, writes their recaps and sets their mode', async () => {
    const home = await makeHome({ store });
    const ids = await home.seed({ threads: 300, recaps: 40 });
    const driver = await home.startCodex();

    expect(await driver.listThreads()).toEqual(ids);
    expect(home.files().filter((file) => file.startsWith('rollout_summaries/'))).toHaveLength(40);
    expect(home.sql('memories', 'select 1 from stage1_outputs where selected_for_phase2')).toHaveLength(40);
    await driver.setMode(ids[50], 'disabled');
    expect(home.threadRow(ids[50]).memory_mode).toBe('disabled');
  });
});

test('a held extraction runs until it is released, and an HTTP error fails its job', async () => {
  const home = await makeHome();
  const id = await home.addThread('Hello.', { idleHours: 7 });
  const job = () => home.sql('memories', 'select status, last_error from jobs where job_key = ?', id)[0];
  home.model.on('extraction', { status: 400, text: 'no such model' });
  const held = home.model.hold('extraction');

  const pipeline = home.runPipeline();
  await held.reached();
  expect(job().status).toBe('running');
  held.release();
  await pipeline;
  expect(job()).toEqual({ status: 'error', last_error: expect.stringContaining('no such model') });
});

test('a citation counts as a use, and a web search pollutes', async () => {
  const home = await makeHome({ memories: { disable_on_external_context: true } });
  const [cited] = await home.remember('Use pnpm.');
  home.model.on('turn', {
    webSearch: true,
    cite: { entries: ['MEMORY.md:1-2|note=[pnpm]'], threadIds: [cited] },
  });
  const driver = await home.startCodex();
  const id = await driver.startThread();
  await driver.turn(id, 'Install it.');

  expect(home.threadRow(id).memory_mode).toBe('polluted');
  expect(home.sql('memories', 'select usage_count from stage1_outputs')).toEqual([{ usage_count: 1 }]);
});

test('threads can be named, forked and archived', async () => {
  const home = await makeHome({ enabled: false });
  const id = await home.addThread(['One.', 'Two.'], { name: 'Counting' });
  const driver = await home.startCodex();
  const fork = await driver.fork(id);
  await driver.turn(fork, 'Three.');
  await driver.archive(id);

  expect(home.model.requests.at(-1)).toMatchObject({ threadId: fork, said: ['One.', 'Two.', 'Three.'] });
  expect(home.threadRow(id)).toMatchObject({ archived: 1, name: 'Counting' });
  expect(await home.nextSummary()).toBeUndefined();
});
