// Codex reports neither its defaults nor its clamps. So each value that status gives is tried against the pipeline.
import { expect, test } from 'vitest';
import { signInToChatGpt } from '../support/chatgpt.ts';
import { codex, makeHome, type TestHome } from '../support/index.ts';

const day = 24;
/** In hours: enough that no thread crosses a limit while a test runs. */
const margin = 0.25;

async function homeWith(key: string, written: number | undefined, others = {}) {
  const home = await makeHome({ memories: { ...others, ...(written !== undefined && { [key]: written }) } });
  const value: number = (await home.json('status')).settings[key].value;
  return { home, value };
}

const extracted = (home: TestHome) => home.model.of('extraction').map((request) => request.threadId);

/** Outputs that are newer than their threads, which Codex therefore leaves alone. Gives those that it consolidates. */
async function consolidate(home: TestHome, unusedHours: number[]) {
  const ids = await home.seed({ threads: unusedHours.length });
  const noExtraction = { 'memories.max_rollout_age_days': 0 };
  await home.runPipeline(noExtraction);
  const now = Math.floor(Date.now() / 1000);
  home.sql(
    'memories',
    `insert into stage1_outputs (thread_id, source_updated_at, generated_at, raw_memory, rollout_summary)
       select value ->> 0, value ->> 1, ?, 'Raw.', 'Recap.' from json_each(?)`,
    now,
    JSON.stringify(ids.map((id, index) => [id, now - unusedHours[index]! * 3600])),
  );
  await home.runPipeline(noExtraction);
  const selected = home.sql('memories', 'select thread_id from stage1_outputs where selected_for_phase2');
  return selected.map((row) => ids.indexOf(String(row.thread_id)));
}

test.each([undefined, -3, 100])('min_rollout_idle_hours = %s', async (written) => {
  const { home, value } = await homeWith('min_rollout_idle_hours', written);
  await home.addThread('Active.', { idleHours: value - margin });
  const idle = await home.addThread('Idle.', { idleHours: value + margin });
  await home.runPipeline();
  expect(extracted(home)).toEqual([idle]);
});

test.each([undefined, 1000])('max_rollout_age_days = %s', async (written) => {
  const { home, value } = await homeWith('max_rollout_age_days', written);
  const recent = await home.addThread('Recent.', { idleHours: value * day - margin });
  await home.addThread('Old.', { idleHours: value * day + margin });
  await home.runPipeline();
  expect(extracted(home)).toEqual([recent]);
});

test('a negative max_rollout_age_days is 0, and does not mean "no limit"', async () => {
  const { home, value } = await homeWith('max_rollout_age_days', -1);
  await home.addThread('Idle.', { idleHours: 7 });
  await home.runPipeline();
  expect([value, extracted(home)]).toEqual([0, []]);
});

test.each([undefined, 0, 1000])('max_rollouts_per_startup = %s', async (written) => {
  const { home, value } = await homeWith('max_rollouts_per_startup', written, { max_rollout_age_days: 90 });
  await home.seed({ threads: value + 2 });
  await home.runPipeline({ 'memories.max_rollouts_per_startup': undefined });
  expect(extracted(home)).toHaveLength(value);
});

test.each([undefined, 0, 5000])('max_raw_memories_for_consolidation = %s', async (written) => {
  const { home, value } = await homeWith('max_raw_memories_for_consolidation', written);
  const fresh = Array.from({ length: value + 1 }, () => 1);
  expect(await consolidate(home, fresh)).toHaveLength(value);
});

test.each([undefined, -5, 1000])('max_unused_days = %s', async (written) => {
  const { home, value } = await homeWith('max_unused_days', written);
  expect(await consolidate(home, [value * day - margin, value * day + margin])).toEqual([0]);
});

// That one percent less stops Codex is part of the tests of "update".
test.each([undefined, 150])('min_rate_limit_remaining_percent = %s is just enough', async (written) => {
  const { home, value } = await homeWith('min_rate_limit_remaining_percent', written);
  const id = await home.addThread('Idle.', { idleHours: 7 });
  signInToChatGpt(home, { usedPercent: 100 - value });
  await home.runPipeline();
  expect(extracted(home)).toEqual([id]);
});

// The default models change from release to release.
test.skipIf(codex.version.startsWith('0.153.'))('the default models', async () => {
  const home = await makeHome();
  await home.remember('I prefer tabs.');
  const { settings } = await home.json('status');
  expect([home.model.of('extraction')[0]?.body.model, home.model.of('consolidation')[0]?.body.model]).toEqual(
    [settings.extract_model.value, settings.consolidation_model.value],
  );
});
