import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { isRunning } from '../../host/core/process.ts';
import { signInToChatGpt } from '../support/chatgpt.ts';
import { codex, makeHome, type TestHome } from '../support/index.ts';

const hour = 3_600_000;
const ids = (threads: { id: string }[]) => threads.map(({ id }) => id);
const codes = (messages: { code: string }[]) => messages.map(({ code }) => code);
const jobStates = (home: TestHome) =>
  home.sql('memories', 'select status from jobs').map((job) => job.status);

function workerOf(home: TestHome): number {
  return JSON.parse(readFileSync(join(home.path, 'codex-memories', 'update.json'), 'utf8')).pid;
}

function codexRefusingDeletes(home: TestHome, times: number) {
  const path = join(home.root, 'busy-codex');
  const script = `#!/usr/bin/env node
    const codex = require('child_process').spawn(${JSON.stringify(codex.binary)}, process.argv.slice(2), { stdio: ['pipe', 1, 2] });
    codex.on('exit', () => process.exit());
    let deletes = 0;
    require('readline').createInterface(process.stdin)
      .on('line', (line) => codex.stdin.write(line.replace('thread/delete', (name) => (deletes++ < ${times} ? 'refused' : name)) + '\\n'))
      .on('close', () => codex.stdin.end());`;
  home.write(path, script);
  chmodSync(path, 0o755);
  return path;
}

function traces(home: TestHome) {
  return {
    threads: home.sql('state', 'select id from threads order by id'),
    logs: home.files(join(home.path, 'sessions')).filter((file) => file.endsWith('.jsonl')),
    config: home.read(home.configPath),
  };
}

describe.each(codex.stores)('in store %s', (store) => {
  test('an update extracts, consolidates, leaves no thread, and says what waits until when', async () => {
    const home = await makeHome(codex.stores.length > 1 ? { store } : {});
    const marker = join(home.root, 'program-started');
    const args = ['-e', 'require("fs").writeFileSync(process.argv[1], "")', marker];
    const server = `command = ${JSON.stringify(process.execPath)}\nargs = ${JSON.stringify(args)}`;
    const notify = `notify = ${JSON.stringify([process.execPath, ...args])}`;
    const [tabs, dull, last] = [
      await home.addThread('I prefer tabs.', { idleHours: 7 }),
      await home.addThread('Nothing much.', { idleHours: 8 }),
      await home.addThread('I tag last.', { idleHours: 9 }),
    ];
    const active = await home.addThread('Still at it.', { idleHours: 2 });
    home.write(
      home.configPath,
      `${notify}\n${home.read(home.configPath)}\n[mcp_servers."my-tool"]\n${server}\n`,
    );
    home.model.on('extraction', ({ threadId }) => (threadId === dull ? { recap: null } : undefined));
    const before = traces(home);

    const { code, stderr, json: first } = await home.cli('--json', 'update');
    expect(code).toBe(0);
    expect(stderr).toMatch(/^Updating has Codex call its model, which spends your quota/);
    expect(first).toMatchObject({
      extracted: [{ id: tabs }],
      nothingFound: [{ id: dull }],
      consolidated: true,
    });
    expect(first.blockers).toEqual([
      { code: 'extraction-backlog', count: 1 },
      { code: 'idle-wait', count: 1, until: Number(home.threadRow(active).updated_at_ms) + 6 * hour },
    ]);
    expect(home.read('memory_summary.md')).toContain('I prefer tabs.');

    const second = await home.json('update');
    const [job] = home.sql('memories', "select finished_at from jobs where job_key = 'global'");
    expect(second).toMatchObject({ extracted: [{ id: last }], consolidated: false });
    expect(second.blockers.at(-1)).toEqual({
      code: 'consolidation-wait',
      until: Number(job!.finished_at) * 1000 + 6 * hour,
    });

    const requests = home.model.requests.length;
    expect((await home.cli('update')).stdout).toMatch(
      /No thread was extracted[^]*eligible at[^]*waits 6 hours/,
    );
    expect(home.model.requests).toHaveLength(requests);
    expect(traces(home)).toEqual(before);
    expect(existsSync(marker)).toBe(false);
  });
});

test('--all takes every ready thread, and a failure is reported with its retry', async () => {
  const home = await makeHome();
  const threads = [];
  for (const text of ['One.', 'Two.', 'Three.']) threads.push(await home.addThread(text, { idleHours: 7 }));
  home.model.on('extraction', ({ said }) =>
    said[0] === 'Two.' ? { status: 400, text: 'context window exceeded' } : undefined,
  );
  home.model.on('consolidation', { status: 400, text: 'no' });
  const { code, json } = await home.cli('--json', 'update', '--all');
  expect(code).toBe(1);
  expect(ids(json.extracted)).toEqual([threads[0], threads[2]]);
  expect(json.failed).toMatchObject([{ id: threads[1], failure: { cause: 'too-long' } }]);
  expect(codes(json.problems)).toEqual(['update-not-consolidated']);
  expect(codes(json.blockers)).toEqual(['retry-wait', 'consolidation-retry-wait']);
});

test('an update outlives its client, and a second client joins it', async () => {
  const home = await makeHome();
  const id = await home.addThread('I prefer tabs.', { idleHours: 7 });
  const [extraction, consolidation] = [home.model.hold('extraction'), home.model.hold('consolidation')];
  const editor = await home.connect();
  void editor.request('memories/update', { progressToken: 'p' }).catch(() => undefined);
  await extraction.reached();
  await expect
    .poll(() => editor.received('memories/progress').at(-1)?.message)
    .toEqual({ code: 'update-extracting', done: 0, count: 1 });
  const worker = workerOf(home);
  editor.process.kill('SIGKILL');
  await editor.close();
  extraction.release();
  await consolidation.reached();

  const follow = async () => {
    const child = home.spawnCli(['--json', 'update']);
    const output = { stdout: '', stderr: '' };
    child.stdout.on('data', (chunk) => (output.stdout += chunk));
    child.stderr.on('data', (chunk) => (output.stderr += chunk));
    await expect.poll(() => output.stderr).toMatch(/under way[^]*Consolidating/);
    return { child, output };
  };
  const impatient = await follow();
  impatient.child.kill('SIGINT');
  await expect.poll(() => impatient.output.stderr).toContain('goes on in the background');
  const patient = await follow();
  expect(workerOf(home)).toBe(worker);
  consolidation.release();

  await expect
    .poll(() => JSON.parse(patient.output.stdout))
    .toMatchObject({ extracted: [{ id }], consolidated: true });
  expect(jobStates(home)).toEqual(['done', 'done']);
  expect(home.model.of('extraction')).toHaveLength(1);
  await expect.poll(() => isRunning(worker)).toBe(false);
});

test('a client that lost its host during an update reads back that it goes on', async () => {
  const home = await makeHome();
  await home.addThread('I prefer tabs.', { idleHours: 7 });
  const extraction = home.model.hold('extraction');
  const [lost, next] = [await home.connect(), await home.connect()];
  const receipt = crypto.randomUUID();
  void lost.request('memories/update', { receipt }).catch(() => undefined);
  await extraction.reached();
  await lost.close();
  expect(await next.request('memories/readBack', { receipt })).toEqual({
    kind: 'failed',
    reason: { code: 'update-left-running' },
  });
  extraction.release();
  await expect.poll(() => isRunning(workerOf(home))).toBe(false);
  expect(jobStates(home)).toEqual(['done', 'done']);
});

test('an update ends at its deadline, and one whose worker is killed says so', async () => {
  const home = await makeHome();
  await home.addThread('One.', { idleHours: 7 });
  home.model.hold('extraction');
  const { code, json } = await home.cli('--json', 'update', '--minutes', '0.05');
  expect(code).toBe(1);
  expect(codes(json.problems)).toEqual(['update-timed-out']);
  await expect.poll(() => isRunning(workerOf(home))).toBe(false);

  const consolidation = home.model.hold('consolidation');
  home.model.hold('extraction').release();
  const killed = home.cli('--json', 'update');
  await consolidation.reached();
  process.kill(workerOf(home), 'SIGKILL');
  expect((await killed).json.error.code).toBe('update-worker-lost');
  expect((await home.cli('update', '--minutes', 'soon')).code).toBe(2);
});

describe('with a ChatGPT sign-in', () => {
  test('low quota blocks an update, as it blocks Codex, until the window resets', async () => {
    const home = await makeHome();
    const id = await home.addThread('I prefer tabs.', { idleHours: 7 });

    const { weeklyResetsAt } = signInToChatGpt(home, { usedPercent: 80, weeklyUsedPercent: 76 });
    expect((await home.json('update')).blockers[0]).toEqual({
      code: 'update-quota-low',
      remainingPercent: 20,
      thresholdPercent: 25,
      until: weeklyResetsAt,
    });
    expect((await home.cli('update')).stdout).toMatch(/less than 25%.*20% is\. The quota resets at/);
    signInToChatGpt(home, { usedPercent: 1, reached: 'workspace_member_credits_depleted' });
    expect((await home.json('update')).blockers[0]).toEqual({ code: 'update-limit-reached', until: null });

    signInToChatGpt(home, { usedPercent: 76 });
    await home.withCodex(async (driver) => {
      for (const text of ['One', 'Two', 'Three']) await driver.turn(await driver.startThread(), text);
    });
    expect(jobStates(home)).toEqual([]);

    signInToChatGpt(home, { usedPercent: 75 });
    expect(ids((await home.json('update')).extracted)).toEqual([id]);
  });

  test('a quota that can’t be read holds nothing back', async () => {
    const home = await makeHome();
    const id = await home.addThread('I prefer tabs.', { idleHours: 7 });
    signInToChatGpt(home);
    expect(ids((await home.json('update')).extracted)).toEqual([id]);
  });
});

test.runIf(codex.stores.length > 1)(
  'with dual_write, an update stays until both stores are done',
  async () => {
    const home = await makeHome({ store: 'v1', memories: { dual_write: true } });
    await home.addThread('I prefer tabs.', { idleHours: 7 });
    expect(await home.json('update')).toMatchObject({ consolidated: true });
    for (const database of ['memories_1.sqlite', 'memories_v2_1.sqlite'] as const)
      expect(home.sql(database, 'select status from jobs')).toEqual([{ status: 'done' }, { status: 'done' }]);
  },
);

test('an update says so when another Codex is consolidating', async () => {
  const home = await makeHome();
  await home.addThread('I prefer tabs.', { idleHours: 7 });
  const consolidation = home.model.hold('consolidation');
  const other = home.runPipeline();
  await consolidation.reached();
  const id = await home.addThread('I tag last.', { idleHours: 7 });
  expect(await home.json('update')).toMatchObject({
    extracted: [{ id }],
    consolidated: false,
    blockers: [{ code: 'consolidation-under-way' }],
  });
  consolidation.release();
  await other;
});

test.runIf(process.platform !== 'win32')('the empty turn is ended without waiting for a delete', async () => {
  const home = await makeHome();
  await home.addThread('I prefer tabs.', { idleHours: 7 });
  home.model.hold('turn');
  const { json: report } = await home.cli(
    '--json',
    '--codex',
    codexRefusingDeletes(home, Infinity),
    'update',
  );
  expect(report).toMatchObject({ consolidated: true, problems: [{ code: 'update-thread-left' }] });
  expect(home.read(String(home.threadRow(report.problems[0].threadId).rollout_path))).toContain(
    'turn_aborted',
  );
});

test.runIf(process.platform !== 'win32')(
  'a refused delete and a config that breaks don’t cut an update short',
  async () => {
    const home = await makeHome();
    await home.addThread('I prefer tabs.', { idleHours: 7 });
    const before = traces(home);
    const busyCodex = codexRefusingDeletes(home, 1);
    const consolidation = home.model.hold('consolidation');
    const client = home.cli('--codex', busyCodex, 'update');
    await consolidation.reached();
    home.write(home.configPath, '[broken');
    consolidation.release();
    await client;
    home.write(home.configPath, before.config);
    expect(jobStates(home)).toEqual(['done', 'done']);
    expect(traces(home)).toEqual(before);
  },
);

// The oldest Codex knows no lock on the folder.
test.runIf(process.platform === 'linux' && codex.stores.length > 1)(
  'a consolidation that Codex skips for a locked folder is reported',
  async () => {
    const home = await makeHome();
    await home.remember('I prefer tabs.');
    home.liftConsolidationWait();
    const holder = spawn('flock', [`${home.storeRoot}.lock`, 'sh', '-c', 'echo held; cat']);
    home.defer(() => holder.stdin.end());
    await once(holder.stdout, 'data');
    expect(await home.json('update')).toMatchObject({
      consolidated: false,
      blockers: [{ code: 'consolidation-skipped' }],
    });
  },
);
