import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';
import { describe, expect, test } from 'vitest';
import { CancellationTokenSource } from 'vscode-jsonrpc/node';
import { patched } from '../../host/protocol/list-patch.ts';
import { removeDatabase } from '../support/faults.ts';
import { codex, makeHome, type TestHome } from '../support/index.ts';

const hour = 3_600_000;
const unknownId = '019a0000-0000-7000-8000-000000000000';

async function threadOf(home: TestHome, id: string) {
  const { threads } = await home.json('threads', '--all');
  return threads.find((thread: any) => thread.id === id);
}

describe.each(codex.stores)('in %s', (store) => {
  test('an excluded thread is not extracted, the other is, and the config stays', async () => {
    const home = await makeHome({ store });
    const secret = await home.addThread('Keep this out.', { idleHours: 7 });
    const other = await home.addThread('I prefer tabs.', { idleHours: 8 });
    const config = readFileSync(home.configPath, 'utf8');

    const { thread } = await home.json('contribute', secret, 'off');
    expect(thread).toMatchObject({ id: secret, contributes: false, state: 'excluded', pending: [] });
    await home.runPipeline();

    expect(home.model.of('extraction').map((request) => request.threadId)).toEqual([other]);
    expect(readFileSync(home.configPath, 'utf8')).toBe(config);
    expect(await threadOf(home, other)).toMatchObject({ state: 'remembered', eligibleAt: null });
  });

  test('excluding a remembered thread says when its memories go, and they go then', async () => {
    const home = await makeHome({ store });
    const [id] = await home.remember('The staging port is 8443.', 'I prefer tabs.');
    const { thread } = await home.json('contribute', id!, 'off');
    expect(thread.consolidationAt).toBeGreaterThan(Date.now() + 5.9 * hour);
    expect((await home.cli('threads')).stdout).toContain('Its memories go with your first message after');

    await home.runPipeline();
    expect(await home.nextSummary()).not.toContain('8443');
    expect((await threadOf(home, id!)).consolidationAt).toBeUndefined();
    expect((await home.json('contribute', id!, 'on')).thread.state).toBe('extracted');
  });
});

test('a recap waits for the lease of a consolidation that was cut off', async () => {
  const home = await makeHome();
  const [id] = await home.remember('I prefer tabs.');
  const leaseUntil = Math.floor((Date.now() + hour / 2) / 1000);
  home.sql('memories', 'update stage1_outputs set selected_for_phase2 = 0');
  home.sql(
    'memories',
    "update jobs set status = 'running', finished_at = null, lease_until = ? where job_key = 'global'",
    leaseUntil,
  );
  expect(await threadOf(home, id!)).toMatchObject({ state: 'extracted', consolidationAt: leaseUntil * 1000 });
});

test('listing a fresh home creates nothing and needs no Codex', async () => {
  const home = await makeHome();
  const { json } = await home.cli('--codex', join(home.root, 'none'), '--json', 'threads');
  expect(json).toEqual({ threads: [] });
  expect((await home.cli('enforce')).code).toBe(0);
  expect(home.files(home.path)).toEqual(['config.toml']);
});

test('threads come newest first, by folder, with names masked and on one line', async () => {
  const home = await makeHome();
  const key = `ghp_${'aB3dE5gH7j'.repeat(3)}K9mN1p`;
  const old = await home.addThread(`Deploy\n\twith ${key} \u001b[2J${'x'.repeat(200)}`, { idleHours: 30 });
  const named = await home.addThread('Hello.', { cwd: home.addProject('project/src'), name: '解析器' });
  const beside = await home.addThread('Hello.', { cwd: home.addProject('project-two'), idleHours: 9 });

  const { threads } = await home.json('threads');
  expect(threads.map((thread: any) => thread.id)).toEqual([named, old]);
  expect(threads[0]).toMatchObject({ title: '解析器', state: 'active', provider: 'scripted' });
  expect(threads[0].eligibleAt).toBe(Number(home.threadRow(named).updated_at_ms) + 6 * hour);
  expect(threads[1].title).toMatch(/^Deploy with •+ \[2Jx+…$/);
  expect(threads[1]).toMatchObject({ state: 'queued', queuePosition: 2, perTurn: 2 });
  expect((await home.json('threads', '--all', '--state', 'queued')).threads[0].id).toBe(beside);
});

test('a running host sees each kind of change, and names the current thread', async () => {
  const home = await makeHome();
  const first = await home.addThread('One.', { idleHours: 2 });
  const second = await home.addThread('Two.', { idleHours: 1 });
  const host = await home.connect();
  const current = async (pinned?: string) =>
    (await host.request('memories/currentThread', { pinned })).thread;
  expect((await current()).id).toBe(second);
  expect((await current(first)).id).toBe(first);
  expect((await current(unknownId)).id).toBe(second);
  const { staleAt } = await host.request('memories/threads');
  expect(staleAt).toBe(Number(home.threadRow(first).updated_at_ms) + 6 * hour);

  const user = await home.startCodex();
  await user.setMode(second, 'disabled');
  expect((await current()).state).toBe('excluded');
  await user.request('thread/name/set', { threadId: second, name: 'Renamed' });
  expect((await current()).title).toBe('Renamed');
  await user.archive(second);
  expect((await current()).id).toBe(first);
  await user.request('thread/delete', { threadId: first });
  expect(await current()).toBeNull();
});

test('a refusal changes nothing', async () => {
  const home = await makeHome();
  const id = await home.addThread('Hello.');
  for (const wrong of [unknownId, '../config', '']) {
    const { code, json } = await home.cli('--json', 'contribute', wrong, 'off');
    expect([code, json.error.code]).toEqual([1, 'thread-not-found']);
  }
  expect((await home.cli('contribute', id, 'maybe')).code).toBe(2);
  expect(existsSync(join(home.path, 'codex-memories'))).toBe(false);

  const missing = await home.cli('--codex', join(home.root, 'none'), '--json', 'contribute', id, 'off');
  expect(missing.json.error.code).toBe('codex-missing');
  await home.json('enforce');
  expect((await threadOf(home, id)).contributes).toBe(true);

  await home.json('disable');
  expect((await home.cli('--json', 'contribute', id, 'off')).json.error.code).toBe('memories-disabled');
});

test('a choice or rule that waits for another host can be cancelled, and changes nothing', async () => {
  const home = await makeHome();
  const threadId = await home.addThread('Private.');
  const host = await home.connect();
  const turn = new DatabaseSync(join(home.addProject('.codex/codex-memories'), 'turn.lock'));
  turn.exec('begin immediate');
  for (const [method, params] of [
    ['memories/contribute', { threadId, contributes: false }],
    ['memories/excludeWaiting', {}],
    ['memories/addRule', { condition: { kind: 'provider', provider: 'scripted' } }],
  ] as const) {
    const cancellation = new CancellationTokenSource();
    const answer = host.connection.sendRequest(method, params, cancellation.token);
    await host.request('memories/status');
    cancellation.cancel();
    await expect(answer).rejects.toMatchObject({ data: { code: 'cancelled' } });
  }
  turn.close();
  await home.json('enforce');
  expect(await threadOf(home, threadId)).toMatchObject({ contributes: true });
});

test('a database that is damaged or of an unknown layout gives an error, not a list', async () => {
  const home = await makeHome();
  await home.addThread('Hello.');
  home.sql('state', 'alter table threads rename column memory_mode to learning');
  expect((await home.cli('--json', 'threads')).json.error.code).toBe('schema-unknown');
  removeDatabase(home.databasePath('state'));
  writeFileSync(home.databasePath('state'), 'not a database'.repeat(100));
  expect((await home.cli('--json', 'threads')).json.error.code).toBe('database-unreadable');
});

test('the errors that Codex really records are told apart', async () => {
  const home = await makeHome();
  const error = (code: string, message: string) => JSON.stringify({ error: { code, message } });
  const replies = {
    'too-long': {
      status: 400,
      text: error('context_length_exceeded', 'Your input exceeds the context window.'),
    },
    quota: { status: 429, text: error('slow_down', 'Wait.') },
    capacity: { status: 500, text: 'Oops.' },
    'sign-in': { status: 401, text: error('denied', 'No.') },
    model: { status: 404, text: error('model_not_found', 'The model `gpt-6-luna` does not exist.') },
    connection: { status: 200, text: '' },
    'bad-answer': { text: 'Sure! Here is a summary.' },
    'log-unreadable': {},
  };
  const causes = new Map<string | undefined, keyof typeof replies>();
  for (const cause of Object.keys(replies) as (keyof typeof replies)[]) {
    const id = await home.addThread('Hello.', { idleHours: 7 });
    causes.set(id, cause);
    if (cause === 'log-unreadable') rmSync(String(home.threadRow(id).rollout_path));
  }
  home.model.on('extraction', (request) => replies[causes.get(request.threadId)!]);
  await home.runPipeline();

  for (const thread of (await home.json('threads')).threads) {
    expect
      .soft(thread.failure, thread.failure?.detail)
      .toMatchObject({ cause: causes.get(thread.id), final: false });
    expect(thread.state).toBe('failed');
    expect(thread.eligibleAt).toBeGreaterThan(Date.now());
  }
  home.sql('memories', "update jobs set retry_remaining = 0 where kind = 'memory_stage1'");
  expect((await home.cli('threads')).stdout).toContain(
    'Failed for good: the thread is too long for the model.',
  );
});

test('only the threads that wait for a first extraction are offered for exclusion', async () => {
  const home = await makeHome();
  const [remembered] = await home.remember('I prefer tabs.');
  const waiting = [
    await home.addThread('A.', { idleHours: 1 }),
    await home.addThread('B.', { idleHours: 7 }),
  ];
  const old = await home.addThread('C.', { idleHours: 300 });
  const host = await home.connect();

  expect(await host.request('memories/waitingThreads')).toEqual({ count: 2 });
  const { threads } = await host.request('memories/excludeWaiting');
  expect(threads.map((thread: any) => [thread.id, thread.state])).toEqual(
    waiting.map((id) => [id, 'excluded']),
  );
  expect([remembered!, old].map((id) => home.threadRow(id).memory_mode)).toEqual(['enabled', 'enabled']);
});

test('a client that has the list is sent only the threads that changed', async () => {
  const home = await makeHome();
  const ids = await home.seed({ threads: 200, recaps: 0 });
  const host = await home.connect();
  const first = await host.request('memories/threadChanges');
  expect(first.patch).toHaveLength(200);

  await host.after(() => home.sql('state', 'update threads set name = ? where id = ?', 'New name', ids[50]));
  const second = await host.request('memories/threadChanges', { since: first.version });
  expect(second.patch).toMatchObject([[0, 50], { id: ids[50], title: 'New name' }, [51, 149]]);
  const { threads } = await host.request('memories/threads', { all: true });
  expect(patched(first.patch, second.patch)).toEqual(threads);

  const outdated = await host.request('memories/threadChanges', { since: first.version });
  expect(outdated.patch).toEqual(threads);
});
