import { execFileSync } from 'node:child_process';
import {
  chmodSync,
  existsSync,
  lstatSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Host } from '../../host/core/host.ts';
import { rewriteToml } from '../../host/toml/write.ts';
import { removeDatabase } from '../support/faults.ts';
import { codex, makeHome, type TestHome } from '../support/index.ts';
import { codexSeesSystemFiles, systemConfig } from '../support/system-config.ts';

const posix = process.platform !== 'win32';
const config = (home: TestHome) => readFileSync(home.configPath, 'utf8');
const codes = (messages: { code: string }[]) => messages.map(({ code }) => code);
const projectFile = (home: TestHome) => join(home.project, '.codex', 'config.toml');

/** Runs a command that must fail with `code` and leave the config as it was. */
async function refused(home: TestHome, code: string, args: string[], env = {}) {
  const before = config(home);
  const result = await home.cliWith({ env }, '--json', ...args);
  expect([result.code, result.json.error?.code]).toEqual([1, code]);
  expect(config(home)).toBe(before);
  return result.stderr;
}

/** A `codex` that is the real one, started in another way. */
function wrapper(home: TestHome, command: string[]) {
  const path = join(home.root, 'wrapped-codex');
  writeFileSync(path, `#!/bin/sh\nexec ${command.map((word) => `'${word}'`).join(' ')} "$@"\n`, {
    mode: 0o755,
  });
  return path;
}

describe('status', () => {
  test('on a home that is not there, gives the defaults and creates nothing', async () => {
    const home = await makeHome();
    rmSync(home.path, { recursive: true });
    const status = await home.json('status');
    expect(status).toMatchObject({
      enabled: false,
      store: { version: home.store, root: home.storeRoot, exists: false },
    });
    expect(status.settings.min_rollout_idle_hours).toEqual({ value: 6, origin: 'default' });
    expect(home.files(home.root)).toEqual(['project']);
  });

  test.runIf(posix)('says that Codex is too old, as enable does, and it is never started', async () => {
    const home = await makeHome({ enabled: 'unset' });
    const old = join(home.root, 'old', 'bin', 'codex');
    home.write(old, '#!/bin/sh\ntouch "$0.ran"\n');
    chmodSync(old, 0o755);
    home.write(join(home.root, 'old', 'codex-package.json'), '{"version": "0.130.0"}');
    const tooOld = [{ code: 'codex-too-old', version: '0.130.0' }];
    expect((await home.json('--codex', old, 'status')).notices).toMatchObject(tooOld);
    expect((await home.json('--codex', old, 'enable')).outcome).toMatchObject(tooOld);
    expect((await home.cli('--json', '--codex', old, 'codex')).json.error.code).toBe('codex-too-old');
    expect(existsSync(`${old}.ran`)).toBe(false);
  });

  test('reads old names, clamps, and mentions profiles and ignored projects', async () => {
    const home = await makeHome({
      enabled: false,
      features: { memory_tool: true },
      memories: { no_memories_if_mcp_or_web_search: true, min_rollout_idle_hours: 500 },
    });
    home.write(join(home.path, 'work.config.toml'), 'memories.use_memories = false');
    home.write(join(home.path, 'same.config.toml'), 'model = "m"');
    home.write(projectFile(home), 'memories.use_memories = false');
    const { enabled, settings, notices } = await home.json('status');
    expect(enabled).toBe(true);
    expect(settings).toMatchObject({
      disable_on_external_context: { value: true, origin: 'user' },
      min_rollout_idle_hours: { value: 48, origin: 'user' },
      use_memories: { value: true, origin: 'default' },
    });
    expect(notices).toMatchObject([
      { code: 'project-ignored' },
      { code: 'setting-clamped', written: 500 },
      { code: 'profile-differs', profile: 'work', keys: 'use_memories' },
    ]);
  });

  test('a running host hears of a project config that appears', async () => {
    const home = await makeHome({ trusted: true });
    const host = await home.connect({ cwd: home.root });
    await host.request('memories/status', { cwd: home.project });
    await host.after(() => home.write(projectFile(home), 'features.memories = false'));
    expect(await host.request('memories/status', { cwd: home.project })).toMatchObject({
      enabled: false,
      feature: { origin: 'project' },
    });
  });
});

describe('enable and disable', () => {
  test('change what Codex does, keep the rest of the file, and leave the store where it was', async () => {
    const home = await makeHome({ enabled: 'unset' });
    const before = `\uFEFF# mine\n${config(home)}memory_tool = false # old\n`.replaceAll('\n', '\r\n');
    writeFileSync(home.configPath, before);
    home.write('memory_summary.md', 'v1\nI prefer tabs.\n');

    expect(await home.json('enable')).toMatchObject({
      enabled: true,
      store: { version: home.store },
      outcome: [],
    });
    expect(config(home)).toBe(before.replace('memory_tool = false # old', '# old\r\nmemories = true'));
    expect(await home.nextSummary()).toContain('I prefer tabs.');
    expect((await home.json('disable')).enabled).toBe(false);
    expect(await home.nextSummary()).toBeUndefined();
    expect(existsSync(join(home.path, 'memories'))).toBe(home.store === 'v1');
  });

  test('work with neither a home nor Codex, and say that Codex did not confirm it', async () => {
    const home = await makeHome();
    rmSync(home.path, { recursive: true });
    const status = await home.json('--codex', join(home.root, 'none'), 'enable', '--from-now');
    expect([status.enabled, codes(status.outcome)]).toEqual([true, ['setting-unconfirmed']]);
    expect(config(home)).toBe('[features]\nmemories = true\n');
    if (posix) expect(statSync(home.configPath).mode & 0o777).toBe(0o600);
  });

  test('--from-now keeps minable threads out and leaves older ones untouched', async () => {
    const home = await makeHome({ enabled: false });
    const recent = await home.addThread('Recent.', { idleHours: 7 });
    const old = await home.addThread('Old.', { idleHours: 300 });
    const oldRow = home.threadRow(old);
    expect(await (await home.connect()).request('memories/enablePreview')).toEqual({ days: 10, threads: 1 });

    await home.json('enable', '--from-now');
    const later = await home.addThread('Later.', { idleHours: 7 });
    await home.runPipeline();
    expect(home.model.of('extraction').map(({ threadId }) => threadId)).toEqual([later]);
    expect(home.threadRow(recent).memory_mode).toBe('disabled');
    expect(home.threadRow(old)).toEqual(oldRow);
  });

  test('--from-now also finds the threads of a database that Codex has yet to build', async () => {
    const home = await makeHome({ enabled: 'unset' });
    const ids = await home.seed({ threads: 200 });
    removeDatabase(home.databasePath('state'));
    await home.json('enable', '--from-now');
    for (const id of ids.slice(0, 3)) home.age(id, 7);
    await home.runPipeline();
    expect(home.model.of('extraction')).toEqual([]);
  });

  test('--from-now does not enable when the threads cannot be excluded', async () => {
    const home = await makeHome({ enabled: false });
    await home.addThread('Recent.', { idleHours: 7 });
    await refused(home, 'codex-missing', ['--codex', join(home.root, 'none'), 'enable', '--from-now']);
  });

  test('enable says what Codex will mine', async () => {
    const home = await makeHome({ enabled: false });
    await home.addThread('Recent.', { idleHours: 7 });
    const { stdout, stderr } = await home.cli('enable');
    expect(stderr).toMatch(/last 10 days, on your quota.*1\.\n.*--from-now/);
    expect(stdout).toBe('Memories are on (your config).\n');
  });

  test('the old name in the system config is beaten with the old name', async () => {
    const home = await makeHome({ enabled: 'unset' });
    const system = systemConfig(home);
    home.write(join(system.folder, 'config.toml'), 'features.memory_tool = false');
    const { json } = await home.cliWith({ env: system.env }, '--json', 'enable');
    expect(json).toMatchObject({ enabled: true, feature: { origin: 'user' } });
  });
});

describe('set', () => {
  test('after Use goes off, the next request holds no summary', async () => {
    const home = await makeHome();
    await home.remember('I prefer tabs.');
    expect(await home.nextSummary()).toContain('I prefer tabs.');
    await home.json('set', 'use_memories', 'false');
    expect(await home.nextSummary()).toBeUndefined();
    expect(home.model.of('turn').at(-1)?.text).not.toContain('I prefer tabs.');
    expect((await home.json('set', 'use_memories', '--unset')).settings.use_memories.origin).toBe('default');
  });

  test('--project writes the project file, and a global change then says that it is overridden', async () => {
    const home = await makeHome({ trusted: true });
    const before = config(home);
    const status = await home.json('set', 'max_unused_days', '7', '--project');
    expect(status.settings.max_unused_days).toEqual({ value: 7, origin: 'project', file: projectFile(home) });
    expect(config(home)).toBe(before);
    const global = await home.json('set', 'max_unused_days', '9');
    expect([global.settings.max_unused_days.value, codes(global.outcome)]).toEqual([7, ['setting-shadowed']]);
  });

  test('--project in a project that is not trusted writes the file, and says that Codex ignores it', async () => {
    const home = await makeHome();
    const { settings, outcome } = await home.json('set', 'use_memories', 'off', '--project');
    expect(home.read(projectFile(home))).toBe('[memories]\nuse_memories = false\n');
    expect(settings.use_memories).toEqual({ value: true, origin: 'default' });
    expect(outcome).toEqual([{ code: 'project-ignored', file: projectFile(home) }]);
  });

  test('refusals name the cause and create nothing', async () => {
    const home = await makeHome();
    expect(await refused(home, 'setting-unknown', ['set', 'use_memory', 'true'])).toContain('use_memories');
    expect(await refused(home, 'setting-invalid', ['set', 'min_rollout_idle_hours', '49'])).toContain(
      '1 to 48',
    );
    await refused(home, 'setting-invalid', ['set', 'use_memories', 'maybe']);
    await refused(home, 'project-missing', ['--cwd', home.root, 'set', 'use_memories', 'off', '--project']);
    expect((await home.cli('set', 'use_memories')).code).toBe(2);
    expect(home.files(home.root)).toEqual(['.codex', '.codex/config.toml', 'project']);
  });

  test('only an outright choice moves the user to another store', async () => {
    const home = await makeHome({ trusted: true });
    home.write(join(home.path, 'memories_v2', 'memory_summary.md'), 'v1\n');
    await refused(home, 'store-would-move', ['set', 'dual_write', 'false']);
    await refused(home, 'store-would-move', ['set', 'version', 'v1', '--project']);
    const { store, outcome } = await home.json('set', 'version', 'v1');
    expect([store.version, codes(outcome)]).toEqual(['v1', ['store-moved']]);
  });

  test.runIf(posix)('writes through a symlink, also a dangling one, and keeps the mode', async () => {
    const home = await makeHome();
    const target = join(home.addProject('dotfiles'), 'codex.toml');
    renameSync(home.configPath, target);
    symlinkSync('../dotfiles/codex.toml', home.configPath);
    chmodSync(target, 0o640);
    await home.json('set', 'use_memories', 'off');
    expect(statSync(target).mode & 0o777).toBe(0o640);
    rmSync(target);
    await home.json('set', 'use_memories', 'on');
    expect(lstatSync(home.configPath).isSymbolicLink()).toBe(true);
    expect(readFileSync(target, 'utf8')).toBe('[memories]\nuse_memories = true\n');
    expect(home.files(join(home.root, 'dotfiles'))).toEqual(['codex.toml']);
  });

  test('several processes writing at once lose no update', async () => {
    const home = await makeHome();
    const keys = [
      'max_unused_days',
      'max_rollout_age_days',
      'min_rollout_idle_hours',
      'max_rollouts_per_startup',
    ];
    await Promise.all(
      keys.map(async (key) => {
        const host = await home.connect();
        for (let value = 1; value <= 25; value++) {
          if (value > 1) expect((await host.request('memories/status')).settings[key].value).toBe(value - 1);
          await host.request('memories/set', { key, value });
        }
      }),
    );
    const { settings } = await home.json('status');
    expect(keys.map((key) => settings[key].value)).toEqual([25, 25, 25, 25]);
  });

  test('what another program writes during a change is kept', async () => {
    const home = await makeHome();
    writeFileSync(home.configPath, 'a = 1\n');
    await rewriteToml(new Host({ home: home.path }), home.configPath, ({ text }) => {
      if (!text.includes('b')) writeFileSync(home.configPath, `${text}b = 2\n`);
      return `${text}c = 3\n`;
    });
    expect(config(home)).toBe('a = 1\nb = 2\nc = 3\n');
  });
});

describe('bad input', () => {
  test.each([
    ['[memories]\nversion = "v1"\n\n[memories]\n', 4, 'duplicate'],
    ['[memories]\nversion = "v1"\nuse_memories = "no"\n', 3, 'memories.use_memories must be true or false'],
    ['[memories]\nversion = "v1"\nmax_unused_days = 3.0\n', 3, 'whole number'],
    ['profile = "work"\nmemories.version = "v1"\n', 1, '--profile'],
    ['memories.version = "v1"\ntoken = "hunter2\n', 2, 'string'],
  ])(
    '%j gives its file, line and cause, is never overwritten, and leaves the folder readable',
    async (text, line, cause) => {
      const home = await makeHome({ store: 'v1' });
      writeFileSync(home.configPath, text);
      home.write('memory_summary.md', 'v1\n');
      for (const command of [['status'], ['enable'], ['disable'], ['set', 'use_memories', 'true']]) {
        const message = await refused(home, 'config-invalid', command);
        expect(message).toContain(`${home.configPath}, line ${line}:`);
        expect(message).toContain(cause);
        expect(message).not.toContain('hunter2');
      }
      expect(home.files(home.path)).toEqual(['config.toml', 'memories', 'memories/memory_summary.md']);
      expect(JSON.stringify(await (await home.connect()).request('memories/folders'))).toContain(
        'memory_summary.md',
      );
    },
  );

  test('a wrong type that only Codex knows of stops enabling too', async () => {
    const home = await makeHome();
    writeFileSync(home.configPath, '# mine\nweb_search = 5\n');
    expect(await refused(home, 'config-invalid', ['enable'])).toContain('line 2: web_search');
  });

  test('bytes that are not UTF-8, and a huge file', async () => {
    const home = await makeHome();
    writeFileSync(home.configPath, Buffer.from('a = 1\n# caf\xe9\n', 'latin1'));
    expect(await refused(home, 'config-invalid', ['disable'])).toContain('line 2: It is not saved as UTF-8');
    writeFileSync(home.configPath, '#'.repeat(9 << 20));
    await refused(home, 'too-large', ['status']);
  });

  test.runIf(posix)('a pipe in place of the config does not block', async () => {
    const home = await makeHome();
    rmSync(home.configPath);
    execFileSync('mkfifo', [home.configPath]);
    expect((await home.cli('status')).stderr).toContain('not an ordinary file');
  });

  test('a read-only config', async () => {
    const home = await makeHome();
    chmodSync(home.configPath, 0o444);
    await refused(home, 'config-readonly', ['disable']);
    await refused(home, 'config-readonly', ['set', 'use_memories', 'off']);
    expect(home.files(home.path)).toEqual(['config.toml']);
  });

  test.runIf(posix)('values that an administrator set', async () => {
    const home = await makeHome({ enabled: false });
    const { folder, env } = systemConfig(home);
    home.write(join(folder, 'requirements.toml'), '[features]\nmemories = false');
    home.write(join(folder, 'managed_config.toml'), 'memories.use_memories = true');
    expect(await refused(home, 'overridden', ['enable'], env)).toContain('requirements.toml');
    expect(await refused(home, 'overridden', ['set', 'use_memories', 'off'], env)).toContain(
      'managed_config.toml',
    );
    expect(home.files(home.path)).toEqual(['config.toml']);
  });

  test.runIf(posix)(
    'a pin that is in no file we can see changes nothing, thread modes included',
    async () => {
      const home = await makeHome({ enabled: false });
      const thread = await home.addThread('Recent.', { idleHours: 7 });
      const system = systemConfig(home);
      home.write(join(system.folder, 'requirements.toml'), '[features]\nmemories = false');
      const pinned = [
        [codex.binary, '-c', 'features.memories=false'],
        ...(codexSeesSystemFiles ? [system.command] : []),
      ];
      for (const command of pinned) {
        await refused(home, 'overridden', ['--codex', wrapper(home, command), 'enable', '--from-now']);
        expect(home.threadRow(thread).memory_mode).toBe('enabled');
      }
    },
  );
});

test.runIf(posix)('a project’s config is followed out of the project only once that is trusted', async () => {
  const [strange, own] = await Promise.all([makeHome(), makeHome({ trusted: true })]);
  for (const home of [strange, own]) {
    home.write(join(home.root, 'elsewhere', 'config.toml'), '');
    symlinkSync(join(home.root, 'elsewhere'), join(home.project, '.codex'));
  }
  const set = ['set', 'use_memories', 'off', '--project'];
  await refused(strange, 'link-leaves-project', set);
  expect(strange.read(projectFile(strange))).toBe('');
  expect((await own.json(...set)).settings.use_memories).toMatchObject({ value: false, origin: 'project' });
});
