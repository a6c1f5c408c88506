import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { signInToChatGpt } from '../support/chatgpt.ts';
import { doctor, exhaustRetries, healthyHome, refusals } from '../support/doctor.ts';
import { codex, makeHome, until } from '../support/index.ts';

// What Codex's users have reported of its background jobs, each brought about in the real Codex.

test('long threads are never remembered', async () => {
  const home = await healthyHome();
  const long = await home.addThread('A very long thread.', { idleHours: 7 });
  const dull = await home.addThread('Hello.', { idleHours: 8 });
  home.model.on('extraction', ({ threadId }) =>
    threadId === long ? refusals.tooLong : threadId === dull ? { recap: null } : refusals.capacity,
  );
  await exhaustRetries(home);
  const unlucky = await home.addThread('An ordinary thread.', { idleHours: 9 });
  await home.runPipeline();

  const { stdout } = await home.cli('threads');
  expect(stdout).toMatch(/A very long thread\.\n +Failed for good: the thread is too long for the model/);
  expect(stdout).toMatch(/Hello\.\n +Codex read it and found nothing to keep/);
  expect(stdout).toMatch(/An ordinary thread\.\n +Failed: .*overloaded.*Codex tries again after/);
  expect((await doctor(home)).of('jobs-failing')).toMatchObject([
    {
      threadIds: [long],
      message: expect.stringMatching(/too long for the model\. Threads that failed for good: 1/),
    },
    {
      threadIds: [unlucky],
      message: expect.stringMatching(/overloaded or down\. Threads that Codex will try again: 1/),
    },
  ]);
});

test('memory stops updating while quota is low', async () => {
  const home = await healthyHome();
  await home.addThread('I prefer tabs.', { idleHours: 7 });
  const { resetsAt } = signInToChatGpt(home, { usedPercent: 90 });
  const user = await home.startCodex();
  await user.turn(await user.startThread(), 'Go on.');

  const paused = await doctor(home);
  expect(paused.quota).toMatchObject({ blocked: true, resetsAt });
  expect(paused.problems).toEqual(['quota-low']);
  const [{ message, fix }] = paused.of('quota-low');
  expect(message).toMatch(/^Paused for quota\..* 25% .* 10% is\. The quota resets at .*\d:\d\d/);
  await user.close();
  expect(home.model.of('extraction')).toEqual([]);

  await home.json('set', fix.key, String(fix.value));
  expect((await doctor(home)).problems).toEqual([]);
  await home.runPipeline();
  expect(home.model.of('extraction')).toHaveLength(1);

  signInToChatGpt(home, { usedPercent: 10, reached: 'workspace_member_credits_depleted' });
  expect((await doctor(home)).of('quota-low')[0].message).toContain('at its usage limit');

  signInToChatGpt(home);
  expect((await doctor(home)).problems).toEqual(['quota-unknown']);
  const { stdout } = await home.cli('doctor');
  expect(stdout).toMatch(/^Quota +unknown$/m);
  expect(stdout).not.toContain('No problem was found');
});

test('there is no way to see health', async () => {
  const home = await healthyHome();
  const [kept = ''] = await home.remember('I prefer tabs.');
  for (const message of ['long one', 'long two', 'busy']) await home.addThread(message, { idleHours: 8 });
  home.model.on('extraction', ({ said }) => (said.includes('busy') ? refusals.capacity : refusals.tooLong));
  await exhaustRetries(home);

  const { pipeline } = await doctor(home);
  const [done] = home.sql('memories', 'select finished_at from jobs where job_key = ?', kept);
  const [global] = home.sql('memories', "select finished_at from jobs where job_key = 'global'");
  expect(pipeline).toMatchObject({
    threads: { remembered: 1, failed: 3 },
    failures: [
      { cause: 'too-long', final: 2, retrying: 0 },
      { cause: 'capacity', final: 1, retrying: 0 },
    ],
    lastExtractionAt: Number(done?.finished_at) * 1000,
    lastConsolidationAt: Number(global?.finished_at) * 1000,
    newestCoveredAt: Number(home.threadRow(kept).updated_at) * 1000,
    databases: [home.databasePath('memories'), home.databasePath('state')],
  });
  const editor = await home.connect();
  expect((await editor.request('memories/doctor')).pipeline).toEqual(pipeline);
  expect((await home.cli('doctor')).stdout).toMatch(
    /Remembered 1 · Failed 3\nFailed jobs +2 for good, 0 to be retried: .*too long/,
  );

  home.sql('memories', 'alter table jobs rename column last_error to problem');
  const unknown = await doctor(home);
  expect(unknown.pipeline).toBeNull();
  expect(unknown.of('schema-unknown')).toMatchObject([
    { severity: 'error', message: expect.stringContaining('not supported') },
  ]);
});

describe.each(codex.stores)('in the %s store', (store) => {
  test('threads are extracted and never consolidated', async () => {
    const home = await healthyHome({ store });
    home.model.on('consolidation', refusals.model);
    await home.remember('I prefer tabs.');

    const failed = await doctor(home);
    expect(failed.of('jobs-failing')[0].message).toMatch(
      /^Consolidation failed \(failed_agent\).*consolidation_model/,
    );
    expect(failed.of('summary-missing')).toMatchObject([
      { severity: 'warning', message: expect.stringMatching(/Consolidation is the step.*: 1\./) },
    ]);
    const listed = await home.cli('list');
    expect(listed.stdout).toContain('I prefer tabs.');
    expect(listed.stderr).toMatch(/wait for consolidation: 1.*failed_agent/);

    const global = "where job_key = 'global'";
    home.sql(
      'memories',
      `update jobs set status = 'pending', last_error = null, retry_at = null, finished_at = null ${global}`,
    );
    home.sql('memories', 'update stage1_outputs set generated_at = generated_at - 7200');
    await home.addThread('A later thread.', { idleHours: 1 });
    expect((await doctor(home)).problems).toEqual(['consolidation-stalled', 'summary-missing']);

    home.model.on('consolidation');
    await home.runPipeline();
    expect((await doctor(home)).problems).toEqual([]);
  });

  test('memories are not used', async () => {
    const home = await healthyHome({ store });
    await home.remember('I prefer tabs.');
    const fine = await doctor(home);
    expect(fine.problems).toEqual([]);
    expect(fine.of('summary-ready')[0].message).toContain(
      'Only a thread’s own log shows whether it was given',
    );
    expect(await home.nextSummary()).toContain('tabs');

    const expectWithheld = async (...problems: string[]) => {
      const found = await doctor(home);
      expect(found.problems).toEqual(problems);
      expect(found.of('summary-ready')).toEqual([]);
      expect(await home.nextSummary()).toBeUndefined();
    };
    const summary = home.read('memory_summary.md');
    home.write('memory_summary.md', Buffer.from(`${summary}\n- café\n`, 'latin1'));
    await expectWithheld('summary-invalid');
    home.write('memory_summary.md', ' \n');
    await expectWithheld('summary-missing');
    home.write('memory_summary.md', summary);
    await home.json('set', 'use_memories', 'false');
    await expectWithheld('use-off');
    await home.json('disable');
    await expectWithheld('memories-off', 'use-off');
    rmSync(join(home.storeRoot, 'memory_summary.md'));
    expect((await doctor(home)).of('summary-missing')).toHaveLength(1);
  });
});

test('two clients disagree', async () => {
  const [terminal, app] = [await healthyHome(), await healthyHome({ enabled: false })];
  for (const home of [terminal, app]) {
    const { stdout } = await terminal.cli('--home', home.path, 'doctor');
    expect(stdout).toContain(`${codex.version} · ${codex.binary}`);
    expect(/^CODEX_HOME +(.*)$/m.exec(stdout)?.[1]).toBe(home.path);
    expect(stdout.includes('[memories-off]')).toBe(home === app);
  }
});

test('a background job burns quota', async () => {
  const home = await healthyHome();
  await home.addThread('I prefer tabs.', { idleHours: 7 });
  signInToChatGpt(home, { usedPercent: 10 });
  const [extraction, consolidation] = [home.model.hold('extraction'), home.model.hold('consolidation')];
  const pipeline = home.runPipeline();
  const startEarlier = (minutes: number) =>
    home.sql(
      'memories',
      "update jobs set started_at = started_at - ? where status = 'running'",
      minutes * 60,
    );

  await extraction.reached();
  expect((await doctor(home)).of('job-running')[0].message).toMatch(
    /^Extractions that are running: 1, for .*min/,
  );
  startEarlier(45);
  expect((await doctor(home)).of('job-stuck')[0].message).toMatch(/unusually long: 1, for 4\d min/);
  extraction.release();

  await consolidation.reached();
  const requests = home.model.requests.length;
  expect((await doctor(home)).problems).toEqual([]);
  startEarlier(5 * 60);
  expect((await doctor(home)).of('job-stuck')).toMatchObject([
    { severity: 'error', message: expect.stringContaining('running for 5 h, which is unusually long') },
  ]);
  for (const command of ['status', 'threads', 'list', 'given']) await home.json(command);
  expect(home.model.requests).toHaveLength(requests);
  consolidation.release();
  await pipeline;
});

test('Chronicle burns quota', async () => {
  const home = await healthyHome({ features: { chronicle: true } });
  const record = (name: string) =>
    home.write(`extensions/chronicle/resources/${name}.md`, '# Screen\n\nAn editor.\n');
  record('first');
  const on = await doctor(home);
  expect(on.problems).toEqual([]);
  expect(on.of('chronicle')[0].message).toMatch(/summaries: 1\. The newest, .*first\.md/);
  const { stores } = await (await home.connect()).request('memories/outline');
  expect(stores[0].files).toMatchObject([{ kind: 'chronicle' }]);

  home.write(home.configPath, home.read(home.configPath).replace('chronicle = true', 'chronicle = false'));
  expect((await doctor(home)).problems).toEqual([]);
  record('second');
  expect((await doctor(home)).of('chronicle-running')[0].message).toMatch(
    /still runs.*summaries: 2.*second\.md/,
  );
});

test('a custom provider gets OpenAI’s model names', async () => {
  const home = await makeHome({ config: { model: 'local-model' } });
  home.model.on('extraction', ({ body }) => (body.model === 'local-model' ? undefined : refusals.model));
  await home.remember('I prefer tabs.');
  expect(home.model.of('extraction')[0]?.body.model).toMatch(/^gpt-/);
  const found = await doctor(home);
  expect(found.of('jobs-failing')).toMatchObject([{ severity: 'error', fix: { kind: 'choose-model' } }]);
  const [{ message, fix }] = found.of('custom-provider-models');
  expect(message).toMatch(/extract_model and consolidation_model/);
  expect(fix).toEqual({
    kind: 'choose-model',
    keys: ['extract_model', 'consolidation_model'],
    suggestion: 'local-model',
  });

  await home.json('set', 'extract_model', 'local-model');
  expect((await doctor(home)).of('custom-provider-models')[0].fix.keys).toEqual(['consolidation_model']);
  await home.json('set', 'consolidation_model', 'local-model');
  home.sql('memories', 'update jobs set retry_at = 1');
  await home.runPipeline();
  expect((await doctor(home)).problems).toEqual([]);

  for (const provider of ['openai', 'amazon-bedrock']) {
    home.write(home.configPath, `model_provider = "${provider}"\nfeatures.memories = true\n`);
    expect((await doctor(home)).of('custom-provider-models')).toEqual([]);
  }
});

test('a private thread leaves the machine', async () => {
  const home = await healthyHome();
  const local = { name: 'local', base_url: `${home.model.url}/v1`, wire_api: 'responses' };
  const privately = {
    idleHours: 7,
    config: { 'model_providers.local': local },
    params: { modelProvider: 'local' },
  };
  const diary = await home.addThread('My diary.', privately);
  const ordinary = await home.addThread('I prefer tabs.', { idleHours: 8 });
  await home.addThread('An old diary.', { ...privately, idleHours: 400 });
  expect((await home.json('threads')).threads.map((thread: any) => thread.provider)).toEqual([
    'local',
    'scripted',
    'local',
  ]);
  expect((await doctor(home)).of('cross-provider')).toMatchObject([
    {
      message: expect.stringMatching(/held with local .* send to scripted/),
      fix: { kind: 'exclude', threadIds: [diary] },
    },
  ]);
  expect((await home.cli('doctor')).stdout).toContain(`codex-memories contribute ${diary} off`);

  await home.json('contribute', diary, 'off');
  expect((await doctor(home)).problems).toEqual([]);
  await home.runPipeline();
  expect(home.model.of('extraction').map(({ threadId }) => threadId)).toEqual([ordinary]);

  await home.json('contribute', diary, 'on');
  home.age(diary, 7);
  await home.runPipeline();
  await until('Codex to send the diary', () =>
    home.model.of('extraction').some(({ threadId }) => threadId === diary),
  );
});
