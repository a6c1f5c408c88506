import { chmodSync, existsSync, mkdirSync, readFileSync, symlinkSync, unlinkSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Host } from '../../host/core/host.ts';
import { journalPath } from '../../host/journal/folder.ts';
import { consolidationFaults } from '../../host/protocol/wording/job-advice.ts';
import { signInToChatGpt } from '../support/chatgpt.ts';
import { doctor, healthyHome, refusals } from '../support/doctor.ts';
import { removeDatabase } from '../support/faults.ts';
import { codex, makeHome, type TestHome } from '../support/index.ts';
import { systemConfig } from '../support/system-config.ts';

const password = ['k3Jq', '9vXz', '27Lm'].join('');
const secretLine = `- Use postgres://app:${password}@db/shop\n`;
const posix = process.platform !== 'win32';

/** A Codex that records its starts, and tells a version. */
function recordingCodex(home: TestHome, version: string) {
  const [path, log] = [join(home.root, 'bin', 'codex'), join(home.root, 'starts')];
  const script = `echo "$1" >> '${log}'\n[ "$1" = --version ] && echo codex-cli ${version} || exec '${codex.binary}' "$@"`;
  home.write(path, `#!/bin/sh\n${script}\n`);
  home.write(log, '');
  chmodSync(path, 0o755);
  return { path, starts: () => home.read(log).split('\n').filter(Boolean) };
}

describe.each(codex.stores)('in the %s store', (store) => {
  test('a healthy home gets no warning, and is told what comes next at each stage', async () => {
    const home = await healthyHome({ store });
    const next = async () => {
      const found = await doctor(home);
      expect(found.problems).toEqual([]);
      return found
        .of('up-next')
        .map(({ message }: any) => message)
        .join('\n');
    };
    expect(await next()).toMatch(/^Nothing is due\..*idle for 6 h/);
    expect(home.files(home.path)).toEqual(['config.toml']);

    const id = await home.addThread('I prefer tabs.');
    expect(await next()).toMatch(/not due yet: 1\..* after .*\d:\d\d/);
    home.age(id, 7);
    expect(await next()).toMatch(/ready: 1\./);
    await home.runPipeline();
    expect(await next()).toMatch(/^Nothing is due/);

    await home.addThread('I tag last.', { idleHours: 7 });
    await home.json('update');
    expect(await next()).toMatch(/wait for consolidation: 1\..* after .*\d:\d\d/);
    expect((await home.cli('doctor')).stdout).toContain('No problem was found.');
  });
});

test('with no Codex and no home it says so, and creates nothing', async () => {
  const home = await healthyHome();
  const missing = join(home.root, 'nowhere');
  const found = await doctor(home, {}, '--home', missing, '--codex', join(missing, 'codex'));
  expect(found.problems).toEqual(['codex-missing', 'no-home', 'memories-off']);
  expect(existsSync(missing)).toBe(false);
});

test('a home that is a file, or whose journal is damaged, is still examined', async () => {
  const home = await healthyHome();
  expect((await doctor(home, {}, '--home', home.configPath)).problems).toContain('no-home');
  await home.json('contribute', await home.addThread('I prefer tabs.'), 'off');
  await home.json('set', 'use_memories', 'false');
  home.write(journalPath(new Host({ home: home.path })), 'This is no database.'.repeat(500));
  expect((await home.cli('doctor')).stdout).toContain('[use-off]');
});

test('one failing check hides no other', async () => {
  const home = await healthyHome();
  home.model.on('extraction', refusals.tooLong);
  await home.remember('A long thread.');
  home.write('memory_summary.md', secretLine + '- A fact.\n'.repeat(1500));
  home.write(join(home.path, 'agents', 'critic.toml'), 'name = "critic"\n');
  const config = home.read(home.configPath);
  const rest = ['secrets', 'summary-truncated', 'role-invalid'];

  home.write(home.configPath, `${config}\n[oops\n`);
  const broken = await doctor(home);
  expect(broken.problems.toSorted()).toEqual(['config-invalid', 'jobs-failing', ...rest].toSorted());
  expect(broken.of('config-invalid')[0].fix).toMatchObject({ kind: 'open', file: home.configPath });
  expect(broken.of('role-invalid')[0].message).toMatch(/critic\.toml.*is missing/);
  expect(JSON.stringify(broken)).not.toContain(password);

  home.write(home.configPath, config);
  removeDatabase(home.databasePath('state'));
  home.write(home.databasePath('state'), 'This is no database, whatever its name says.'.repeat(50));
  expect((await doctor(home)).problems).toEqual(['database-unreadable', ...rest]);
});

test.runIf(posix)(
  'the app-server starts only for a doctor that was asked for, on a home with a sign-in',
  async () => {
    const home = await healthyHome();
    const { path, starts } = recordingCodex(home, codex.version);
    await doctor(home, {}, '--codex', path);
    expect(starts()).toEqual(['--version']);
    signInToChatGpt(home, { usedPercent: 90 });
    const host = await home.connect({ args: ['--codex', path] });
    expect((await host.request('memories/doctor')).quota).toBeNull();
    expect(starts()).toEqual(['--version']);
    expect(home.files(home.path)).toEqual(['auth.json', 'config.toml']);

    const asked = await host.request('memories/doctor', { askCodex: true });
    expect(asked).toMatchObject({ quota: { blocked: true }, subject: { codex: { version: codex.version } } });
    const afterAsking = starts();
    expect(afterAsking.filter((start) => start !== '--version')).toEqual(['app-server']);
    expect((await host.request('memories/doctor')).quota).toEqual(asked.quota);
    expect(starts()).toEqual(afterAsking);
    expect(home.files(home.path).filter((file) => /^memories(?:_v2)?$/.test(file))).toEqual([]);
    expect(home.model.requests).toEqual([]);
  },
);

test.runIf(posix)('a Codex that is too old is not started, since it would create memories/', async () => {
  const home = await healthyHome();
  signInToChatGpt(home, { usedPercent: 10 });
  const { path, starts } = recordingCodex(home, '0.130.0');
  expect((await doctor(home, {}, '--codex', path)).problems).toEqual(['codex-too-old']);
  expect(starts()).toEqual(['--version']);
});

test('it names what overrides, ignores or clamps a setting', async () => {
  const oldKey = await healthyHome({ features: { memory_tool: false } });
  const found = await doctor(oldKey);
  expect(found.problems).toEqual(['memories-off', 'overridden']);
  expect(found.of('overridden')).toMatchObject([
    { message: expect.stringContaining('memory_tool'), fix: { kind: 'enable' } },
  ]);
  await oldKey.json('enable');
  expect((await doctor(oldKey)).problems).toEqual([]);

  const { folder, env } = systemConfig(oldKey);
  oldKey.write(join(folder, 'requirements.toml'), '[features]\nmemories = false\n');
  const [pinned] = (await doctor(oldKey, { env })).of('overridden');
  expect(pinned.message).toContain('requirements.toml');
  expect(pinned.fix).toBeUndefined();

  for (const trusted of [true, false]) {
    const home = await healthyHome({ trusted, memories: { use_memories: true, min_rollout_idle_hours: 0 } });
    home.write(join(home.project, '.codex', 'config.toml'), 'memories.use_memories = false\n');
    const { problems, of } = await doctor(home);
    expect(problems).toEqual([
      ...(trusted ? ['use-off', 'overridden'] : ['project-untrusted']),
      'value-clamped',
    ]);
    expect(of('use-off').map(({ fix }: any) => fix)).toEqual(
      trusted ? [{ kind: 'set', key: 'use_memories', value: true, before: false, project: true }] : [],
    );
  }

  const closed = await healthyHome({ memories: { max_rollout_age_days: 0, generate_memories: false } });
  expect((await doctor(closed)).problems).toEqual(['generation-blocked', 'generate-off']);
});

test.runIf(codex.stores.length > 1)(
  'an empty memories/ hides the other store, and the fix brings it back',
  async () => {
    const home = await healthyHome();
    await home.remember('I prefer tabs.');
    mkdirSync(join(home.path, 'memories'));
    expect((await home.nextSummary()) ?? '').not.toContain('tabs');
    const [{ severity, fix }] = (await doctor(home)).of('inactive-store');
    expect(severity).toBe('error');

    await home.json('set', fix.key, fix.value);
    expect((await doctor(home)).problems).toEqual([]);
    expect(await home.nextSummary()).toContain('tabs');
  },
);

test('a backlog is told from a queue that will clear, and its fix ends it', async () => {
  const home = await healthyHome();
  const ids = await home.seed({ threads: 30, recaps: 0 });
  home.sql('state', "update threads set archived = 0, memory_mode = 'enabled', source = 'cli'");
  for (const id of ids) home.age(id, 7);
  expect((await doctor(home)).of('backlog')).toEqual([]);
  for (const id of ids) home.age(id, 230);
  const [{ threadIds, fix }] = (await doctor(home)).of('backlog');
  expect(threadIds.length).toBeGreaterThan(20);
  await home.json('set', fix.key, String(fix.value));
  expect((await doctor(home)).of('backlog')).toEqual([]);
});

test('jobs that a killed Codex left behind are told from running ones', async () => {
  const home = await healthyHome();
  await home.addThread('I prefer tabs.', { idleHours: 7 });
  const held = home.model.hold('consolidation');
  const user = await home.startCodex();
  await user.turn(await user.startThread(), 'Go on.');
  await held.reached();
  process.kill(Number(user.pid), 'SIGKILL');
  await user.close();
  const pass = (minutes: number) =>
    home.sql(
      'memories',
      "update jobs set started_at = started_at - ?, lease_until = lease_until - ? where status = 'running'",
      minutes * 60,
      minutes * 60,
    );
  pass(5);
  expect((await doctor(home)).of('job-stuck')[0].message).toMatch(/cut off\. Codex starts no other until/);
  pass(60);
  expect((await doctor(home)).of('job-stuck')[0].message).toMatch(
    /cut off\. Codex starts another with your next message/,
  );
});

test('each failure of a consolidation that Codex can record has an explanation of its own', async () => {
  const home = await healthyHome();
  home.model.on('consolidation', {});
  await home.remember('I prefer tabs.');
  const host = await home.connect();
  const faultOf = async () =>
    (await host.request('memories/doctor')).findings.find(({ code }: any) => code === 'jobs-failing')?.message
      .fault;
  expect(await faultOf()).toBe('invalid_artifacts');
  home.sql('memories', "update jobs set last_error = 'failed_anew' where job_key = 'global'");
  expect((await doctor(home)).of('jobs-failing')[0].message).toMatch(/failed_anew.*does not know that error/);

  const binary = readFileSync(codex.binary);
  const absent = consolidationFaults.filter((fault) => !binary.includes(`failed_${fault}`));
  expect(absent).toEqual(codex.stores.length > 1 ? [] : ['workspace_lock']);
});

test('a linked memory folder, at which Codex stops without a trace, is an error', async () => {
  const home = await healthyHome();
  symlinkSync(home.addProject('dotfiles'), home.storeRoot, 'junction');
  await home.addThread('I prefer tabs.', { idleHours: 7 });
  await home.withCodex(async (user) => user.turn(await user.startThread(), 'Go on.'));
  expect(home.model.of('extraction')).toEqual([]);
  expect((await doctor(home)).problems).toEqual(['store-linked']);

  unlinkSync(home.storeRoot);
  await home.runPipeline();
  expect(home.model.of('extraction')).toHaveLength(1);
  expect((await doctor(home)).problems).toEqual([]);
});

test('instructions that Codex cuts or passes over are named', async () => {
  const home = await healthyHome({ config: { project_doc_max_bytes: 25 } });
  const file = join(home.project, 'AGENTS.md');
  home.write(file, '- A rule.\n'.repeat(5));
  expect((await doctor(home)).of('instructions-cut')).toMatchObject([
    { fix: { kind: 'open', file, line: 3 } },
  ]);
  home.write(join(home.project, 'AGENTS.override.md'), '');
  expect((await doctor(home)).problems).toEqual(['instructions-hidden']);
  home.write(join(home.project, 'AGENTS.override.md'), '- Mine.\n');
  expect((await doctor(home)).of('instructions-hidden')).toMatchObject([{ severity: 'info' }]);
});

test('the report holds none of the user’s words', async () => {
  const home = await makeHome({ memories: { extract_model: 'quince-model' } });
  await home.remember('I like quince jam.');
  home.model.on('extraction', { status: 400, text: `quince of ana@example.invalid: ${secretLine}` });
  await home.remember('Quince again.');
  home.sql(
    'memories',
    "update jobs set status = 'error', last_error = 'failed_quince' where job_key = 'global'",
  );
  home.write('memory_summary.md', home.read('memory_summary.md') + secretLine);
  home.write('extensions/chronicle/resources/quince.md', 'A screen.');
  home.write(join(home.path, 'agents', 'quince.toml'), 'quince = 1\n');
  const role = 'name = "a"\ndescription = "b"\ndeveloper_instructions = "c"\n';
  home.write(join(home.path, 'agents', 'keyed.toml'), `${role}quince = 1\n`);
  home.write(join(home.path, 'quince.config.toml'), 'memories.use_memories = false\n');
  signInToChatGpt(home);

  const { stdout: full } = await home.cli('doctor');
  expect(full).toContain('quince');
  expect(full).not.toContain(password);
  for (const flags of [[], ['--json']]) {
    const { stdout, code } = await home.cli(...flags, 'doctor', '--report');
    expect(code).toBe(1);
    for (const wanted of ['`secrets`', '`jobs-failing`', '`role-invalid`', `Codex: ${codex.version}`])
      expect(stdout).toContain(wanted);
    expect(stdout).not.toMatch(/quince|scripted|example|127\.0|\/|[\da-f]{8}-/i);
    expect(stdout.split(/[\s,:=]+/)).not.toContain(hostname());
    expect(stdout).not.toContain(password);
  }
});
