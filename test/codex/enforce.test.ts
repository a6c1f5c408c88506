import { once } from 'node:events';
import { chmodSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { removeDatabase } from '../support/faults.ts';
import { codex, makeHome, type TestHome } from '../support/index.ts';

const legacy = { params: { historyMode: 'legacy' } };
const modeOf = (home: TestHome, id: string) => home.threadRow(id).memory_mode;

function fork(home: TestHome, parent: string) {
  return home.withCodex(async (user) => {
    const id = await user.fork(parent, { config: { 'features.memories': false } });
    await user.turn(id, 'Go on.');
    return id;
  });
}

/** Codex makes its database anew from the rollout files. */
async function rebuild(home: TestHome) {
  removeDatabase(home.databasePath('state'));
  await home.withCodex((user) => user.listThreads());
}

describe.each(['paginated', 'legacy'])('a %s thread', (historyMode) => {
  test('passes its exclusion on to forks, and theirs, until it contributes again', async () => {
    const home = await makeHome();
    const parent = await home.addThread('Private.', { params: { historyMode } });
    const earlier = await fork(home, parent);
    const other = await fork(home, await home.addThread('Public.', { params: { historyMode } }));
    await home.json('contribute', parent, 'off');
    expect(modeOf(home, earlier)).toBe('disabled');

    const later = await fork(home, parent);
    const nested = await fork(home, later);
    await home.json('enforce');
    for (const id of [earlier, later, nested, other]) home.age(id, 7);
    await home.runPipeline();
    expect(home.model.of('extraction').map((request) => request.threadId)).toEqual([other]);

    await home.json('contribute', parent, 'on');
    expect(modeOf(home, earlier)).toBe('enabled');
  });

  // Were Codex to lose a mode in any of these, it would pass for the user's own change.
  test('stays excluded through all that Codex does to it', async () => {
    const home = await makeHome();
    const threadId = await home.addThread('Private.', { params: { historyMode } });
    await home.json('contribute', threadId, 'off');
    await home.withCodex(async (user) => {
      await user.archive(threadId);
      await user.request('thread/unarchive', { threadId });
      await user.request('thread/list', {});
      await user.request('thread/name/set', { threadId, name: 'Renamed' });
      await user.turn(await user.resume(threadId), 'More.');
    });
    expect(modeOf(home, threadId)).toBe('disabled');
  });
});

test('forks follow a thread that was excluded only in Codex, but looking changes nothing and no recap is dropped', async () => {
  const home = await makeHome();
  const parent = await home.addThread('Private.', { params: { historyMode: 'paginated' } });
  const remembered = await fork(home, parent);
  home.age(remembered, 7);
  await home.runPipeline();
  await home.withCodex((user) => user.setMode(parent, 'disabled'));
  expect((await home.json('enforce')).forks).toEqual([]);
  const [child, included] = [await fork(home, parent), await fork(home, parent)];

  const host = await home.connect();
  await host.after(() => home.addThread('More.'));
  await sleep(2500);
  await host.close();
  expect([modeOf(home, child), existsSync(join(home.path, 'codex-memories'))]).toEqual(['enabled', false]);

  expect((await home.json('enforce')).forks).toEqual([included, child]);
  await home.withCodex((user) => user.setMode(included, 'enabled'));
  await home.json('enforce');
  expect([remembered, child, included].map((id) => modeOf(home, id))).toEqual([
    'enabled',
    'disabled',
    'enabled',
  ]);

  await home.withCodex((user) => user.setMode(parent, 'enabled'));
  expect((await home.json('enforce')).lifted).toEqual([child]);
});

test('a fork follows its parent however old the two are', async () => {
  const home = await makeHome();
  const parent = await home.addThread('Private.');
  const child = await fork(home, parent);
  home.age(parent, 400);
  home.age(child, 200);
  await home.json('contribute', parent, 'off');
  expect(modeOf(home, child)).toBe('disabled');
});

test('a fork that the user includes stays included', async () => {
  const home = await makeHome();
  const parent = await home.addThread('Private.');
  const [here, inCodex] = [await fork(home, parent), await fork(home, parent)];
  await home.json('contribute', parent, 'off');
  await home.json('contribute', here, 'on');
  await home.withCodex((user) => user.setMode(inCodex, 'enabled'));
  await home.json('enforce');
  await rebuild(home);
  await home.json('enforce');
  expect([parent, here, inCodex].map((id) => modeOf(home, id))).toEqual(['disabled', 'enabled', 'enabled']);
});

test('an exclusion that a rebuild loses shows as pending and comes back, also with memories off', async () => {
  const home = await makeHome();
  const id = await home.addThread('Private.', { params: { historyMode: 'paginated' } });
  await home.json('contribute', id, 'off');
  await home.json('disable');
  await rebuild(home);
  expect((await home.json('threads')).threads[0]).toMatchObject({
    contributes: true,
    pending: ['contribute'],
  });
  expect((await home.json('enforce')).restored).toEqual([id]);
  expect(modeOf(home, id)).toBe('disabled');
});

test('a running host restores exclusions and follows forks by itself, and says so', async () => {
  const home = await makeHome();
  const id = await home.addThread('Private.', { params: { historyMode: 'paginated' } });
  const host = await home.connect();
  await home.json('contribute', id, 'off');
  const notices = () => host.received('memories/notice').map(({ message }) => message.code);

  await rebuild(home);
  await expect.poll(notices).toEqual(['exclusions-restored']);
  const child = await fork(home, id);
  await expect.poll(notices).toEqual(['exclusions-restored', 'forks-excluded']);
  expect([modeOf(home, id), modeOf(home, child)]).toEqual(['disabled', 'disabled']);
});

test('what Codex refuses stays pending, and "enforce --watch" applies it once Codex allows', async () => {
  const home = await makeHome();
  const archived = await home.addThread('Archived.', { archived: true });
  const busy = await home.addThread('Busy.', legacy);
  const holder = await home.startCodex();
  await holder.resume(busy);
  const user = await home.startCodex();
  const unstarted = await user.startThread();

  // The oldest Codex takes the choice for a busy thread.
  const refused = codex.version.startsWith('0.153.') ? [archived, unstarted] : [archived, busy, unstarted];
  for (const id of [archived, busy, unstarted]) {
    const { thread } = await home.json('contribute', id, 'off');
    const isRefused = refused.includes(id);
    expect(thread).toMatchObject({ id, contributes: isRefused, pending: isRefused ? ['contribute'] : [] });
  }
  expect((await home.json('enforce')).pending).toEqual(refused);

  const watch = home.spawnCli(['enforce', '--watch']);
  await once(watch.stderr, 'data');
  await user.turn(unstarted, 'Hello.');
  await expect.poll(() => modeOf(home, unstarted)).toBe('disabled');
  await user.request('thread/unarchive', { threadId: archived });
  await expect.poll(() => modeOf(home, archived)).toBe('disabled');
  await holder.close();
  await expect.poll(() => modeOf(home, busy)).toBe('disabled');

  watch.kill('SIGTERM');
  await once(watch, 'exit');
});

test('taking back a pending choice cancels it', async () => {
  const home = await makeHome();
  const id = await home.addThread('Archived.', { archived: true });
  await home.json('contribute', id, 'off');
  expect((await home.json('contribute', id, 'on')).thread).toMatchObject({ contributes: true, pending: [] });
  expect((await home.json('enforce')).pending).toEqual([]);
});

test.skipIf(process.platform === 'win32')('a host with nothing to reapply starts no Codex', async () => {
  const home = await makeHome();
  const held = await home.addThread('Held.');
  const archived = await home.addThread('Archived.', { archived: true });
  for (const id of [held, archived]) await home.json('contribute', id, 'off');
  const spy = join(home.root, 'spy');
  home.write(spy, '#!/bin/sh\ntouch "$0.ran"\n');
  chmodSync(spy, 0o755);

  const host = await home.connect({ args: ['--codex', spy] });
  await host.after(() => home.addThread('More.'));
  await sleep(2500);
  expect((await home.cli('--codex', spy, 'enforce')).code).toBe(0);
  expect(existsSync(`${spy}.ran`)).toBe(false);
});

test('a host that cannot reach Codex says so once, and the choice stays pending', async () => {
  const home = await makeHome();
  await home.json(
    'contribute',
    await home.addThread('Private.', { params: { historyMode: 'paginated' } }),
    'off',
  );
  await rebuild(home);
  const host = await home.connect({ args: ['--codex', join(home.root, 'none')] });
  await expect
    .poll(() => host.received('memories/notice'))
    .toMatchObject([{ message: { code: 'enforce-failed' } }]);
  expect((await host.request('memories/threads')).threads[0].pending).toEqual(['contribute']);
});
