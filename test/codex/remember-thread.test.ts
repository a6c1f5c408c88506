import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { codex, makeHome } from '../support/index.ts';

const tabs = 'Indent Makefiles with tabs.';
const token = ['ghp', 'x7Kq2LmN9pR4sT8vW1yZ3bC6dF0gH5jA2eU9'].join('_');

describe.each(codex.stores)('in %s', (store) => {
  test('the facts of a fresh thread reach the next one, and the fork leaves no trace', async () => {
    const home = await makeHome({ store });
    const thread = await home.addThread('Tabs in Makefiles, please.');
    const rows = home.sql('state', 'select id, updated_at_ms from threads');
    home.model.on('turn', { json: { facts: [tabs, tabs, `The key is ${token}`] } });
    expect((await home.cli('remember-thread', thread)).code).toBe(2);

    const { stderr, code } = await home.cli('remember-thread', thread, '--yes');
    expect(stderr).toMatch(/spends your Codex quota[^]*Secrets left out: 1/);
    expect([code, stderr.includes(token)]).toEqual([0, false]);
    expect(home.model.requests.map(({ kind }) => kind)).toEqual(['turn', 'turn']);
    expect(JSON.stringify(home.model.requests[1].body)).toMatch(/Tabs in Makefiles, please[^]*read-only/);
    expect(home.sql('state', 'select id, updated_at_ms from threads')).toEqual(rows);
    home.model.on('turn');
    expect(await home.nextSummary()).toContain(tabs);
    await home.runPipeline();
    expect(await home.nextSummary()).toContain(tabs);
  });
});

test('the fork starts no MCP server, hook or notifier, although an ordinary thread starts each', async () => {
  const home = await makeHome({ trusted: true, features: { hooks: true } });
  const thread = await home.addThread('Hello.');
  const script = join(home.root, 'mark.cjs');
  home.write(script, "require('fs').writeFileSync(`${__dirname}/started-${process.argv[2]}`, '');");
  const started = () => readdirSync(home.root).filter((name) => name.startsWith('started-'));
  const server = (name: string) =>
    `mcp_servers.${name} = { command = ${JSON.stringify(process.execPath)}, args = ${JSON.stringify([script, name])} }\n`;
  home.write(
    home.configPath,
    `notify = ${JSON.stringify([process.execPath, script, 'notify'])}\n${server('user')}${home.read(home.configPath)}`,
  );
  home.write(join(home.project, '.codex/config.toml'), server('project'));
  const hook = [{ hooks: [{ type: 'command', command: `node "${script}" hook` }] }];
  home.write(
    join(home.path, 'hooks.json'),
    JSON.stringify({ hooks: { SessionStart: hook, UserPromptSubmit: hook, Stop: hook } }),
  );
  const { data } = await home.withCodex((running) => running.request('hooks/list', { cwds: [home.project] }));
  const trust = data[0].hooks.map(
    ({ key, currentHash }) => `\n[hooks.state.${JSON.stringify(key)}]\ntrusted_hash = "${currentHash}"\n`,
  );
  home.write(home.configPath, home.read(home.configPath) + trust.join(''));

  home.model.on('turn', { json: { facts: [tabs] } });
  expect((await home.json('remember-thread', thread, '--yes', '--dry-run')).facts).toHaveLength(1);
  expect(started()).toEqual([]);
  await home.addThread('Hello again.');
  await expect.poll(started).toEqual(['started-hook', 'started-notify', 'started-project', 'started-user']);
});

test('a thread whose folder is gone is read too; an archived one or a bad answer saves nothing', async () => {
  const home = await makeHome();
  const cwd = home.addProject('gone');
  const thread = await home.addThread('Hello.', { cwd });
  const archived = await home.addThread('Hello.', { archived: true });
  expect((await home.cli('remember-thread', archived, '--yes')).stderr).toContain('Unarchive it');
  rmSync(cwd, { recursive: true });
  home.model.on('turn', { text: 'Sure!' });
  expect((await home.cli('--json', 'remember-thread', thread, '--yes')).json.error).toMatchObject({
    code: 'proposal-failed',
  });
  home.model.on('turn', { status: 400, text: 'too long' });
  expect((await home.cli('remember-thread', thread, '--yes')).stderr).toContain('too long');
  expect(existsSync(home.storeRoot)).toBe(false);
});

test('Ctrl+C cancels while the model is thinking', async () => {
  const home = await makeHome();
  const thread = await home.addThread('Hello.');
  const held = home.model.hold('turn');
  const child = home.spawnCli(['remember-thread', thread, '--yes']);
  await held.reached();
  child.kill('SIGINT');
  await expect.poll(() => child.exitCode).toBe(1);
  held.release();
  expect((await home.json('history')).changes).toEqual([]);
});
