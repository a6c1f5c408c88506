import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { makeHome } from '../support/index.ts';

test.each([
  [0, true],
  [1, false],
])('`exit` ends the host with %i if `shutdown` came first: %s', async (code, shutsDown) => {
  const host = await (await makeHome()).connect();
  if (shutsDown) await host.request('shutdown');
  const exited = once(host.process, 'exit');
  await host.notify('exit');
  expect((await exited)[0]).toBe(code);
});

test('a host answers after its idle collections, and a null `cwd` is its own folder', async () => {
  const home = await makeHome();
  const host = await home.connect();
  for (const method of ['memories/doctor', 'memories/list']) {
    await host.request(method);
    await sleep(1500);
  }
  expect((await host.request('memories/status', { cwd: null })).host.cwd).toBe(home.project);
  await host.close();
  expect([host.process.exitCode, host.stderr]).toEqual([0, '']);
});

test('`--json` with no command says what the program is', async () => {
  const { code, json } = await (await makeHome()).cli('--json');
  expect(code).toBe(2);
  expect(json.error).toEqual({ code: 'bad-usage', message: 'See and control what Codex remembers.' });
});
