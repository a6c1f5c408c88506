import { spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  copyFileSync,
  cpSync,
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { projectRoot } from '../../scripts/lib/paths.ts';
import {
  aboutThreads,
  failing,
  failuresOf,
  livedInHome,
  removeDatabase,
  reported,
} from '../support/faults.ts';
import { makeHome } from '../support/index.ts';
import { contentsOf } from '../support/store-state.ts';
import { Draw } from '../support/secrets/draw.ts';

const garbage = 'not a database '.repeat(999);

/** Runs SQL in a process of its own, which keeps its locks until it is killed. */
async function holding(path: string, sql: string) {
  const code = `globalThis.held = new (require('@photostructure/sqlite').DatabaseSync)(process.argv[1], { timeout: 30000 });
    held.exec(process.argv[2]); console.log('held'); process.stdin.resume()`;
  const holder = spawn(process.execPath, ['-e', code, path, sql], { cwd: projectRoot });
  await once(holder.stdout, 'data');
  return holder;
}

describe('a database of Codex’s', () => {
  test('that is locked costs the threads alone, and the host says when it is free', async () => {
    const { home, threadId } = await livedInHome();
    const holder = await holding(
      home.databasePath('state'),
      'pragma locking_mode = exclusive; begin exclusive',
    );
    home.defer(() => holder.kill());
    const host = await home.connect();
    expect(await failuresOf(host, threadId)).toEqual(failing(aboutThreads, 'database-unreadable'));
    const { code, stderr } = await home.cli('threads');
    expect([code, stderr]).toEqual([1, expect.stringContaining('Another program has locked')]);

    await reported(host, 'threads', () => holder.kill());
    await expect.poll(() => host.request('memories/threads').catch(() => undefined)).toBeDefined();
    expect(await failuresOf(host, threadId)).toEqual({});
  });

  test.each([
    ['from its first byte', () => Buffer.from(garbage)],
    ['in the middle', (bytes: Buffer, threadsAt: number) => bytes.fill(0xab, threadsAt, threadsAt + 4096)],
  ])('that is damaged %s is left alone; once rebuilt, it gets the exclusions again', async (_how, damage) => {
    const { home, threadId } = await livedInHome();
    const path = home.databasePath('state');
    home.sql('state', 'pragma wal_checkpoint(truncate)');
    const [{ rootpage }] = home.sql('state', "select rootpage from sqlite_schema where name = 'threads'");
    const damaged = damage(readFileSync(path), (Number(rootpage) - 1) * 4096);
    removeDatabase(path);
    writeFileSync(path, damaged);
    const host = await home.connect();
    expect(await failuresOf(host, threadId)).toEqual(failing(aboutThreads, 'database-unreadable'));
    expect(readFileSync(path).equals(damaged)).toBe(true);

    removeDatabase(path);
    await home.addThread('Codex rebuilds it from the logs.');
    await expect.poll(() => home.threadRow(threadId).memory_mode).toBe('disabled');
    expect(await failuresOf(host, threadId)).toEqual({});
  });

  test('whose layout changes under a running host gives no answer rather than a wrong one', async () => {
    const { home, threadId } = await livedInHome();
    const host = await home.connect();
    await host.request('memories/threads');
    for (const [database, change, back] of [
      [
        'state',
        'alter table threads rename memory_mode to mode',
        'alter table threads rename mode to memory_mode',
      ],
      [
        'memories',
        'alter table stage1_outputs rename to outputs',
        'alter table outputs rename to stage1_outputs',
      ],
    ] as const) {
      home.sql(database, change);
      expect(await failuresOf(host, threadId)).toEqual(failing(aboutThreads, 'schema-unknown'));
      await reported(host, 'threads', () => home.sql(database, back));
    }
    expect(await failuresOf(host, threadId)).toEqual({});
  });

  test('is followed under a newer number, and where another project keeps it', async () => {
    const home = await makeHome({ trusted: true });
    const threadId = await home.addThread('First.');
    const elsewhere = home.addProject('databases');
    const copyTo = (path: string) => home.sql('state', 'vacuum into ?', path);
    const rename = async (path: string, name: string) =>
      (await holding(path, `update threads set name = '${name}' where id = '${threadId}'`)).kill();
    const host = await home.connect({ cwd: home.root });
    const titles = async (cwd: string) =>
      (await host.request('memories/threads', { cwd, all: true })).threads.map(({ title }) => title);

    copyTo(join(elsewhere, 'state_5.sqlite'));
    home.write(join(home.project, '.codex/config.toml'), `sqlite_home = ${JSON.stringify(elsewhere)}\n`);
    expect(await titles(home.project)).toEqual(['First.']);
    await reported(host, 'threads', () => rename(join(elsewhere, 'state_5.sqlite'), 'Elsewhere'));
    expect(await titles(home.project)).toEqual(['Elsewhere']);

    const newer = home.databasePath('state_6.sqlite');
    await reported(host, 'threads', () => copyFileSync(join(elsewhere, 'state_5.sqlite'), newer));
    expect(await titles(home.root)).toEqual(['Elsewhere']);
    await reported(host, 'threads', () => rename(newer, 'Newer'));
    expect(await titles(home.root)).toEqual(['Newer']);
  });
});

describe('the journal', () => {
  test('damaged in the middle, is set aside once by four hosts, and the choices live on', async () => {
    const { home, threadId, ours } = await livedInHome();
    await home.json('remember', 'In the history.');
    const name = 'codex-memories/journal.sqlite';
    const [{ rootpage }] = home.sql(name, "select rootpage from sqlite_schema where name = 'changes'");
    const at = (Number(rootpage) - 1) * 4096;
    const damaged = readFileSync(ours('journal.sqlite')).fill(0xab, at, at + 4096);
    writeFileSync(ours('journal.sqlite'), damaged);

    const hosts = await Promise.all([1, 2, 3, 4].map(() => home.connect()));
    await Promise.all(hosts.map((host) => host.request('memories/history')));
    await Promise.all(
      hosts.map((host, n) => host.request('memories/remember', { text: `Host ${n} is up.` })),
    );

    const notices = hosts.flatMap((host) => host.received('memories/notice').map(({ message }) => message));
    const aside = readdirSync(ours('')).filter((file) => file.includes('damaged'));
    expect(notices).toEqual([{ code: 'journal-set-aside', path: ours(aside[0]) }]);
    expect(aside.map((file) => readFileSync(ours(file)).equals(damaged))).toEqual([true]);
    expect(home.sql(name, 'select thread_id from contribute_choices')).toEqual([{ thread_id: threadId }]);
    expect(home.sql(name, "select id from changes where kind = 'remember'")).toHaveLength(4);
  });

  test('of a newer release leaves the host up, with settings and looking at memories', async () => {
    const { home, threadId } = await livedInHome();
    home.sql('codex-memories/journal.sqlite', 'pragma user_version = 99');
    const host = await home.connect();
    await expect.poll(() => host.received('memories/notice')).not.toEqual([]);
    expect(await failuresOf(host, threadId)).toEqual(
      failing([...aboutThreads, 'history', 'remember', 'undo'], 'journal-newer'),
    );
  });

  test('of a newer release stops no look at a store that holds a secret, and no doctor', async () => {
    const { home } = await livedInHome();
    const password = new Draw('journal').fill('{word}{D4}');
    home.write('MEMORY.md', `- password = ${password}\n`);
    home.write(
      'extensions/chronicle/resources/2026-01-01T00-00-00-abcd-10min-memory-summary.md',
      'A screen.',
    );
    home.sql('codex-memories/journal.sqlite', 'pragma user_version = 99');
    const host = await home.connect();
    for (const method of ['list', 'outline', 'folders', 'secrets', 'doctor']) {
      const reply = await host.request(`memories/${method}`, {});
      expect(JSON.stringify(reply), method).not.toContain(password);
    }
    await expect(host.request('memories/scrub', {})).rejects.toMatchObject({
      data: { code: 'journal-newer' },
    });
    expect(readFileSync(join(home.storeRoot, 'MEMORY.md'), 'utf8')).toContain(password);
  });
});

describe('the home', () => {
  test.each(['path', 'storeRoot'] as const)(
    'loses its %s under a running host, and gets it back',
    async (part) => {
      const { home, threadId } = await livedInHome();
      const saved = join(home.root, 'saved');
      cpSync(home[part], saved, { recursive: true });
      const host = await home.connect();
      const hits = async () => (await host.request('memories/search', { query: 'tabs' })).total;
      const before = await hits();
      await host.request('memories/threads');

      await reported(host, 'store', () => rmSync(home[part], { recursive: true, maxRetries: 20 }));
      await expect.poll(hits).toBe(0);
      for (const method of ['status', 'threads', 'list', 'secrets', 'doctor', 'layers', 'history'])
        await host.request(`memories/${method}`);
      expect(existsSync(home[part])).toBe(false);

      await reported(host, 'store', () => cpSync(saved, home[part], { recursive: true }));
      await expect.poll(hits).toBe(before);
      expect(await failuresOf(host, threadId)).toEqual({});
    },
  );

  test('works through a link, and a broken one is named and left alone', async () => {
    const { home, threadId } = await livedInHome();
    const real = join(home.root, 'real');
    renameSync(home.path, real);
    symlinkSync(real, home.path, 'junction');
    const host = await home.connect();
    expect(await failuresOf(host, threadId)).toEqual({});
    await reported(host, 'store', () => home.write('extensions/mine/resources/new.md', '- New.\n'));
    await reported(host, 'threads', () => home.addThread('Through the link.'));
    await host.close();

    const before = contentsOf(real);
    renameSync(real, `${real}-unmounted`);
    for (const args of [
      ['secrets', '--scrub', '--yes'],
      ['reset', '--yes'],
    ]) {
      const { code, json } = await home.cli('--json', ...args);
      expect([args, code === 0 || json.error.code]).not.toEqual([args, 'internal']);
    }
    expect((await home.cli('--json', 'enable')).json.error.code).toBe('folder-blocked');
    expect(lstatSync(home.path).isSymbolicLink()).toBe(true);
    expect(contentsOf(`${real}-unmounted`)).toEqual(before);
  });
});

test('four hosts change settings, modes and memories beside a working Codex, and nothing is lost', async () => {
  const home = await makeHome();
  await home.remember('Indent with tabs.');
  const threads: string[] = [];
  for (let n = 0; n < 4; n++) threads.push(await home.addThread(`Thread ${n}.`));
  const keys = [
    'max_unused_days',
    'max_rollout_age_days',
    'max_rollouts_per_startup',
    'min_rollout_idle_hours',
  ];
  const hosts = await Promise.all(keys.map(() => home.connect()));
  await home.addThread('Learned meanwhile.', { idleHours: 40 });

  const changing = new AbortController();
  const codexAtWork = home.withCodex(async (driver) => {
    while (!changing.signal.aborted) {
      home.liftConsolidationWait();
      await driver.turn(
        await driver.startThread({ config: { 'memories.generate_memories': false } }),
        'Go on.',
      );
    }
    await expect.poll(() => home.sql('memories', "select 1 from jobs where status = 'running'")).toEqual([]);
  });
  const rounds = [21, 22, 23];
  await Promise.all(
    hosts.map(async (host, n) => {
      for (const round of rounds) {
        await Promise.all([
          host.request('memories/set', { key: keys[n], value: round }),
          host.request('memories/contribute', { threadId: threads[n], contributes: round % 2 === 0 }),
          host.request('memories/remember', { text: `Host ${n} said ${round}.` }),
        ]);
      }
    }),
  ).finally(() => {
    changing.abort();
    return codexAtWork;
  });

  expect(home.sql('memories', "select last_error from jobs where status = 'error'")).toEqual([]);
  const { settings } = await home.json('status');
  expect(keys.map((key) => settings[key].value)).toEqual([23, 23, 23, 23]);
  expect(new Set(threads.map((id) => home.threadRow(id).memory_mode))).toEqual(new Set(['disabled']));
  await home.runPipeline();
  const summary = await home.nextSummary();
  const facts = hosts.flatMap((_host, n) => rounds.map((round) => `Host ${n} said ${round}.`));
  for (const fact of [...facts, 'Learned meanwhile.']) expect(summary).toContain(fact);
});
