import { execFile, execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { DatabaseSync } from '@photostructure/sqlite';
import { describe, expect, test, vi } from 'vitest';
import which from 'which';
import { HostConnection } from '../../client/host-connection.ts';
import { type HostEntry, remoteTarget } from '../../client/target.ts';
import { reasonOf } from '../../host/protocol/failure.ts';
import { projectRoot } from '../../scripts/lib/paths.ts';
import { codex, makeHome, type TestHome, until } from '../support/index.ts';
import {
  type FarSide,
  freePort,
  hasFarSide,
  hostsServing,
  linkNode,
  makeKey,
  nodeWithSqlite,
  startFarSide,
  useSshConfig,
  writeScript,
} from '../support/remote/far-side.ts';

vi.mock('vscode', async () => ({ EventEmitter: (await import('vscode-jsonrpc/node')).Emitter }));

function connect(home: TestHome, entry: Omit<HostEntry, 'name'>) {
  const log: string[] = [];
  const notices: string[] = [];
  const links: string[] = [];
  const keep = (line: string) => log.push(line);
  const channel: any = { info: keep, warn: keep, error: keep };
  const host = new HostConnection(
    remoteTarget({ name: 'far', ...entry }),
    join(projectRoot, 'dist'),
    channel,
  );
  host.onNotice(({ code }) => notices.push(code));
  host.onDidChangeLink(() => links.push(host.link.kind === 'down' ? host.link.reason.code : host.link.kind));
  home.defer(() => host.dispose());
  return { host, log, notices, links };
}

function overSsh(home: TestHome, far: FarSide, changes?: object, entry?: object) {
  const ssh = join(useSshConfig(home, far.sshConfig('far', changes)), 'ssh');
  return connect(home, { command: [ssh, 'far'], ...entry });
}

/** A command prefix like a container's: a bare environment, with no Node on PATH. */
function bare(home: TestHome, env: object = {}): [string, ...string[]] {
  const tools = home.addProject('tools');
  for (const tool of ['sh', 'sed'])
    if (!existsSync(join(tools, tool))) symlinkSync(which.sync(tool), join(tools, tool));
  const all = { ...home.env, PATH: `${tools}:${dirname(codex.binary)}`, SHELL: '/bin/false', ...env };
  const set = Object.entries(all).filter(([, value]) => value !== undefined);
  return ['env', '-i', ...set.map(([name, value]) => `${name}=${value}`)];
}

const failureOf = (work: Promise<unknown>) => work.then(() => undefined, reasonOf);
const useOf = async (home: TestHome) => (await home.json('status')).settings.use_memories.value;
const useOff = { key: 'use_memories', value: false };

/** Keeps every host from changing a thread until it is released. */
function holdTurn(home: TestHome) {
  const lock = new DatabaseSync(join(home.addProject('.codex/codex-memories'), 'turn.lock'));
  lock.exec('begin immediate');
  return () => lock.close();
}

function receiptsOf(home: TestHome) {
  const folder = join(home.path, 'codex-memories', 'receipts');
  return existsSync(folder) ? readdirSync(folder) : [];
}

describe.runIf(hasFarSide)('over ssh', () => {
  test('a host that sees neither our processes nor our files serves its own home, and leaves with the client', async () => {
    const home = await makeHome();
    const threadId = await home.addThread('Far away.');
    const { host, links } = overSsh(home, await startFarSide(home, { isolated: true }));

    expect((await host.request('memories/status', {})).host.home).toBe(home.path);
    const [pid] = hostsServing(home);
    expect(readdirSync(`/proc/${pid}/root${projectRoot}`)).toEqual([]);
    expect(existsSync(`/proc/${pid}/root/proc/${process.pid}`)).toBe(false);
    expect((await host.request('memories/projects', {})).projects).toMatchObject([
      { path: home.project, threads: 1 },
    ]);
    await host.request('memories/contribute', { threadId, contributes: false });
    expect(home.threadRow(threadId)?.memory_mode).toBe('disabled');
    await expect.poll(() => receiptsOf(home)).toEqual([]);
    expect(links).toEqual(['up']);

    const late = failureOf(host.request('memories/status', {}));
    host.dispose();
    expect(await late).toEqual({ code: 'host-switched' });
    await expect.poll(() => hostsServing(home)).toEqual([]);
  });

  test('an update goes on in a detached copy of a host whose code is in no file', async () => {
    const home = await makeHome();
    await home.addThread('I prefer tabs.', { idleHours: 7 });
    const { host } = overSsh(home, await startFarSide(home));
    const held = home.model.hold('extraction');
    const update = failureOf(host.request('memories/update', {}));
    await held.reached();
    host.dispose();
    expect(await update).toEqual({ code: 'write-unconfirmed' });
    await expect.poll(() => hostsServing(home)).toEqual([]);
    held.release();
    const summary = join(home.storeRoot, 'memory_summary.md');
    await expect.poll(() => existsSync(summary) && home.read(summary)).toContain('I prefer tabs.');
  });

  test('paths with spaces, quotes and a leading dash stay arguments, also in a terminal', async () => {
    const home = await makeHome();
    const odd = home.addProject(`-it's "odd" $(touch ran) \\ 記憶!`);
    const node = linkNode(join(odd, 'node'));
    const { host } = overSsh(home, await startFarSide(home), {}, { node, codexHome: odd });
    expect((await host.request('memories/status', {})).host.home).toBe(odd);

    const print = 'console.log(JSON.stringify([process.cwd(), process.env.ODD, process.argv[1]]))';
    const terminal = await host.terminalOptions({
      argv: [node, '-e', print, odd],
      env: { ODD: odd },
      cwd: odd,
    });
    const { stdout } = await promisify(execFile)(terminal.shellPath!, terminal.shellArgs as string[]);
    expect(stdout).toContain(JSON.stringify([odd, odd, odd]));
    expect(existsSync(join(home.root, 'ran'))).toBe(false);
  });

  test('a failure that needs the user names its cause, and is not tried again', async () => {
    const home = await makeHome();
    const far = await startFarSide(home);
    writeFileSync(far.file('wrong_hosts'), `[127.0.0.1]:${far.relayPort} ${makeKey(far.file('stranger'))}`);
    const cases = [
      [{ UserKnownHostsFile: far.file('empty') }, {}, { code: 'ssh-host-key-unknown' }],
      [{ UserKnownHostsFile: far.file('wrong_hosts') }, {}, { code: 'ssh-host-key-changed' }],
      [{ IdentityFile: far.file('locked key') }, {}, { code: 'ssh-key-locked', key: far.file('locked key') }],
      [{ IdentityFile: far.file('stranger'), LogLevel: 'QUIET' }, {}, { code: 'ssh-login-refused' }],
      [{}, { node: '/no/such/node' }, { code: 'node-missing' }],
    ] as const;
    for (const [changes, entry, reason] of cases) {
      expect(await failureOf(overSsh(home, far, changes, entry).host.ready())).toMatchObject(reason);
    }
    await sleep(2000);
    expect(far.relay.connections).toBe(cases.length);
    expect(readFileSync(far.file('empty'), 'utf8')).toBe('');

    await overSsh(home, far, {
      UserKnownHostsFile: far.file('new'),
      StrictHostKeyChecking: 'accept-new',
    }).host.ready();
    const closed = overSsh(home, far, { Port: await freePort() });
    expect(await failureOf(closed.host.ready())).toMatchObject({
      code: 'ssh-unreachable',
      cause: expect.stringContaining('refused'),
    });
  });

  test('a destination that looks like an option is not one', async () => {
    const home = await makeHome();
    vi.stubEnv('PATH', `${useSshConfig(home, 'Host *\n  ProxyCommand false\n')}:${process.env.PATH}`);
    home.defer(() => vi.unstubAllEnvs());
    const { host } = connect(home, { ssh: '-V' });
    expect(await failureOf(host.ready())).toMatchObject({ code: 'host-not-started' });
    expect(host.link).not.toMatchObject({ reason: { cause: 'exit 0' } });
  });

  test('on a silent link, a write that arrived is reported as done and one that did not as not done', async () => {
    const home = await makeHome();
    const far = await startFarSide(home);
    const { host, links, notices } = overSsh(home, far);
    await host.ready();
    const [first] = hostsServing(home);

    far.relay.mute('replies');
    const write = host.request('memories/set', useOff);
    const read = failureOf(host.request('memories/status', {}));
    await expect.poll(() => useOf(home)).toBe(false);
    far.relay.mute('requests');
    expect(await read).toEqual({ code: 'link-silent' });
    expect((await write).settings.use_memories.value).toBe(false);
    expect(notices).toEqual(['write-pending', 'write-done']);

    far.relay.mute('requests', 'replies');
    const lost = failureOf(host.request('memories/set', { ...useOff, value: true }));
    expect(await lost).toEqual({ code: 'write-not-done' });
    expect(await useOf(home)).toBe(false);
    expect(links).toEqual(['up', 'link-silent', 'up', 'link-silent', 'up']);
    // Their sshd never heard that the client left.
    await expect.poll(() => hostsServing(home)).toHaveLength(1);
    expect(hostsServing(home)).not.toContain(first);
  });

  test('a write outlives a cut link, and one whose host is killed is not called done', async () => {
    const home = await makeHome();
    const threadId = await home.addThread('Far away.');
    const far = await startFarSide(home);
    const { host, links } = overSsh(home, far);
    const begun = () => until('the write to begin', () => receiptsOf(home).length > 0);

    let release = holdTurn(home);
    const write = host.request('memories/contribute', { threadId, contributes: false });
    await begun();
    far.relay.cut();
    await expect.poll(() => links).toEqual(['up', 'link-lost', 'up']);
    release();
    expect((await write).thread.contributes).toBe(false);
    await expect.poll(() => [hostsServing(home).length, receiptsOf(home)]).toEqual([1, []]);

    release = holdTurn(home);
    const killed = failureOf(host.request('memories/contribute', { threadId, contributes: true }));
    await begun();
    await host.request('memories/status', {});
    process.kill(hostsServing(home)[0]!, 'SIGKILL');
    expect(await killed).toEqual({ code: 'write-interrupted' });
    release();
    expect(home.threadRow(threadId)?.memory_mode).toBe('disabled');
  });
});

describe.runIf(hasFarSide)('behind a command', () => {
  test.each([
    'tools/node',
    '.nvm/versions/node/v22.13.0/bin/node',
    '.vscode-server/cli/servers/Stable-1a2b/server/node',
    '.vscode-server/bin/1a2b/node',
  ])('Node is found at %s', async (place) => {
    const home = await makeHome();
    linkNode(join(home.root, place));
    const { host } = connect(home, { command: bare(home) });
    expect((await host.request('memories/status', {})).enabled).toBe(true);
  });

  test('Node, Codex and its home are found through a noisy login shell', async () => {
    const home = await makeHome();
    const bin = dirname(linkNode(join(home.root, 'my tools', 'node')));
    const profile = `echo Hello\nexport PATH="${bin}:${dirname(codex.binary)}:$PATH" CODEX_HOME="$HOME/elsewhere"\n`;
    home.write(join(home.root, '.bash_profile'), profile);
    const env = { PATH: join(home.root, 'tools'), SHELL: '/bin/bash', CODEX_HOME: undefined };
    const status = await connect(home, { command: bare(home, env) }).host.request('memories/status', {});
    expect([status.host.home, status.codex?.path]).toEqual([join(home.root, 'elsewhere'), codex.binary]);
  });

  test('an archive travels from one remote host to another', async () => {
    const [from, to] = [await makeHome(), await makeHome()];
    await from.json('remember', '提交前先 squash。');
    const [source, target] = [from, to].map(
      (home) => connect(home, { command: bare(home, { PATH: home.env.PATH }), node: nodeWithSqlite() }).host,
    );
    const { archive } = await source.request('memories/export', {});
    await target.request('memories/import', { archive, name: 'memories.zip' });
    expect(await to.nextSummary()).toContain('提交前先 squash。');
  });

  test('a missing program, an old Node and no Codex are each named', async () => {
    const home = await makeHome();
    const missing = connect(home, { command: ['no-such-launcher'] });
    expect(await failureOf(missing.host.ready())).toMatchObject({ code: 'launcher-missing' });

    const node = nodeWithSqlite();
    const old = writeScript(join(home.root, 'old'), `exec '${node}' --no-experimental-sqlite "$@"`);
    const version = execFileSync(node, ['-p', 'process.versions.node'], { encoding: 'utf8' }).trim();
    const tooOld = connect(home, { command: bare(home), node: old });
    expect(await failureOf(tooOld.host.ready())).toEqual({ code: 'node-too-old', version });

    const { host } = connect(home, { command: bare(home, { PATH: '/nowhere' }), node });
    expect((await host.request('memories/status', {})).codex).toBeNull();
  });

  test('what a failing command prints is masked, and it is tried again with backoff', async () => {
    const home = await makeHome();
    const token = `ghp_${'aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0iL3oR6'}`;
    const starts = join(home.root, 'starts');
    const script = writeScript(
      join(home.root, 'fail'),
      `echo >> '${starts}'; echo "refused ${token}" >&2; exit 3`,
    );
    const began = performance.now();
    const { host, log } = connect(home, { command: [script] });
    expect(await failureOf(host.ready())).toEqual({ code: 'host-not-started', cause: 'refused ••••••••' });
    await until('four starts', () => readFileSync(starts).length >= 4);
    expect(performance.now() - began).toBeGreaterThan(500 + 1000 + 2000);
    expect(log).toContain('refused ••••••••');
    expect(log.join()).not.toContain(token);
  });

  test('a busy host and a client that sends no heartbeat are never dropped', async () => {
    const home = await makeHome();
    const plain = await home.connect();
    const stall = join(home.root, 'stall.cjs');
    const block = 'Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 25_000)';
    writeFileSync(stall, `process.on('SIGUSR2', () => ${block});`);
    const command = bare(home, { NODE_OPTIONS: `--require ${stall}` });
    const { host, links } = connect(home, { command, node: nodeWithSqlite() });
    await host.ready();
    process.kill(hostsServing(home)[0]!, 'SIGUSR2');
    await sleep(27_000);
    expect((await host.request('memories/status', {})).enabled).toBe(true);
    expect(links).toEqual(['up']);
    expect((await plain.request('memories/status')).enabled).toBe(true);
  });

  test('a command that comes to lead to another home is another host', async () => {
    const home = await makeHome();
    const setting = join(home.root, 'setting');
    writeFileSync(setting, `export CODEX_HOME='${home.path}'`);
    const script = writeScript(join(home.root, 'enter'), `. '${setting}'; exec "$@"`);
    const { host } = connect(home, { command: [...bare(home), script], node: nodeWithSqlite() });
    await host.ready();
    writeFileSync(setting, `export CODEX_HOME='${home.project}'`);
    host.reconnect();
    expect(await new Promise((resolve) => host.onDidMove(resolve))).toContain(home.project);
    expect(await failureOf(host.request('memories/status', {}))).toEqual({ code: 'host-switched' });
  });
});

test('a write runs at most once, and not after it was reported as not done', async () => {
  const home = await makeHome();
  const [old, next] = await Promise.all([home.connect(), home.connect()]);
  const [late, refused] = [randomUUID(), randomUUID()];
  expect(await next.request('memories/readBack', { receipt: late })).toEqual({ kind: 'not-done' });
  await expect(old.request('memories/set', { ...useOff, receipt: late })).rejects.toMatchObject({
    data: { code: 'write-not-done' },
  });
  expect(await useOf(home)).toBe(true);

  const error = await old
    .request('memories/set', { key: 'nonsense', value: 1, receipt: refused })
    .catch((e) => e);
  expect(await next.request('memories/readBack', { receipt: refused })).toEqual({
    kind: 'failed',
    reason: error.data,
  });
});
