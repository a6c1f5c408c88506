// Faults that are made with Unix's permissions, pipes, sparse files and scripts.
import { execFileSync } from 'node:child_process';
import { appendFileSync, chmodSync, existsSync, readFileSync, rmSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { entryId } from '../support/curation.ts';
import {
  aboutThreads,
  connectUnprivileged,
  failing,
  failuresOf,
  livedInHome,
  makePipe,
  removeDatabase,
  reported,
  writes,
} from '../support/faults.ts';
import { codex, makeHome, type TestHome } from '../support/index.ts';
import { contentsOf } from '../support/store-state.ts';

const megabyte = 2 ** 20;

describe('permissions', () => {
  test('a read-only home is read in full, refuses each change, and takes them once it is writable', async () => {
    const { home, threadId } = await livedInHome();
    // As Codex leaves them after a clean exit: in WAL mode, with no log that a reader could join.
    for (const name of ['state', 'memories'] as const) {
      home.sql(name, 'pragma wal_checkpoint(truncate)');
      for (const suffix of ['-wal', '-shm']) rmSync(home.databasePath(name) + suffix, { force: true });
    }
    const chmod = (mode: string) => execFileSync('chmod', ['-R', mode, home.path]);
    chmod('a-w');
    home.defer(() => chmod('u+w'));
    const before = contentsOf(home.storeRoot);
    const host = await connectUnprivileged(home);
    const count = async () => (await host.request('memories/threads')).threads.length;

    expect(await failuresOf(host, threadId)).toEqual({
      ...failing(writes, 'access-denied'),
      set: 'config-readonly',
      undo: 'nothing-to-undo',
    });
    expect(await count()).toBe(2);
    expect(contentsOf(home.storeRoot)).toEqual(before);

    chmod('u+w');
    await home.addThread('Writable again.');
    expect(await count()).toBe(3);
    expect(await failuresOf(host, threadId)).toEqual({});
  });

  test('a home that may not be entered is named as such, and followed once it may', async () => {
    const { home, threadId } = await livedInHome();
    chmodSync(home.path, 0);
    home.defer(() => chmodSync(home.path, 0o700));
    const host = await connectUnprivileged(home);
    expect(new Set(Object.values(await failuresOf(host, threadId)))).toEqual(new Set(['access-denied']));

    await reported(host, 'store', () => chmodSync(home.path, 0o700));
    await host.request('memories/list');
    home.write('extensions/mine/resources/new.md', '- A zebra.\n');
    await expect.poll(async () => (await host.request('memories/search', { query: 'zebra' })).total).toBe(1);
    expect(await failuresOf(host, threadId)).toEqual({});
  });

  test('a host outlives losing the right to enter its home', async () => {
    const home = await makeHome();
    const host = await connectUnprivileged(home);
    await host.request('memories/doctor');
    home.defer(() => chmodSync(home.path, 0o700));
    await reported(host, 'journal', () => chmodSync(home.path, 0));
    await reported(host, 'config', () => chmodSync(home.path, 0o700));
    expect(await host.request('memories/status')).toMatchObject({ enabled: true });
  });
});

test('a pipe in any place that is read costs what needs that file, and hangs nothing', async () => {
  const { home, threadId, ours } = await livedInHome();
  const host = await home.connect();
  const withPipes = async (...paths: string[]) => {
    const saved = paths.map((path) => existsSync(path) && readFileSync(path));
    paths.forEach(makePipe);
    const other = await home.connect();
    const failures = await failuresOf(other, threadId);
    await other.close();
    for (const [index, path] of paths.entries()) {
      rmSync(path, { force: true });
      if (saved[index]) home.write(path, saved[index]);
    }
    return failures;
  };
  const inStore = ['.git/index', 'extensions/mine/resources/pipe.md', '.memory_summary.md.draft'];
  const inProject = ['AGENTS.md', '.git', '.codex/agents/role.toml', 'docs/knowledge/README.md'];
  expect(
    await withPipes(
      ...inStore.map((file) => join(home.storeRoot, file)),
      ...inProject.map((file) => join(home.project, file)),
      ...['AGENTS.md', 'work.config.toml'].map((file) => join(home.path, file)),
      ...['update.json', 'change-under-way'].map(ours),
    ),
  ).toEqual({});
  expect(await withPipes(String(home.threadRow(threadId).rollout_path))).toEqual({
    threadMemories: 'thread-log-unreadable',
  });
  expect(await withPipes(ours('turn.lock'))).toEqual(failing(writes, 'not-a-file'));
  for (const file of ['journal.sqlite', 'journal.sqlite-journal']) {
    await host.close();
    expect(await withPipes(ours(file))).toEqual(
      failing([...aboutThreads, 'history', 'remember', 'undo'], 'not-a-file'),
    );
  }
  expect(await withPipes(home.configPath)).toMatchObject({ status: 'config-invalid', set: 'config-invalid' });
  removeDatabase(home.databasePath('state'));
  for (const suffix of ['', '-wal']) {
    if (suffix) home.write(home.databasePath('state'), '');
    expect(await withPipes(home.databasePath('state') + suffix)).toEqual(
      failing(aboutThreads, 'database-unreadable'),
    );
  }
});

describe('under a memory cap', () => {
  const connectCapped = (home: TestHome, heap: number) =>
    home.connect({ env: { NODE_OPTIONS: `--max-old-space-size=${heap}` } });
  const grow = (home: TestHome, path: string, megabytes: number) => {
    if (!existsSync(path)) home.write(path, '');
    truncateSync(path, megabytes * megabyte);
  };

  test('100 MB files, a 1 GB log and 10,000 levels of nesting are each refused alone', async () => {
    const { home, threadId, ours } = await livedInHome();
    grow(home, String(home.threadRow(threadId).rollout_path), 1024);
    grow(home, join(home.storeRoot, '.git/index'), 1024);
    for (const path of [
      join(home.storeRoot, 'MEMORY.md'),
      join(home.project, 'AGENTS.md'),
      ours('update.json'),
    ])
      grow(home, path, 100);
    grow(home, join(home.project, '.codex/agents/large.toml'), 100);
    const nested = ['> ', '- ', '[', '*', '<div>'].map((mark) => `${mark.repeat(10_000)}deep\n\n`).join('');
    home.write('extensions/mine/resources/deep.md', nested);
    home.write(join(home.path, 'AGENTS.md'), nested);
    home.write(
      join(home.project, '.codex/agents/deep.toml'),
      `a = ${'['.repeat(10_000)}${']'.repeat(10_000)}\n`,
    );
    // Only Linux's mkdir gets past the system's longest path.
    const folders = 'd/'.repeat(process.platform === 'linux' ? 10_000 : 300);
    for (const cwd of [home.storeRoot, join(home.project, '.codex/agents')]) {
      execFileSync('mkdir', ['-p', folders], { cwd });
      home.defer(() => execFileSync('rm', ['-rf', 'd'], { cwd }));
    }

    const host = await connectCapped(home, 64);
    expect(await failuresOf(host, threadId)).toEqual({ threadMemories: 'thread-log-too-large' });
    const listed = JSON.stringify(await host.request('memories/list'));
    for (const code of ['too-large', 'too-deep']) expect(listed).toContain(code);
    if (process.platform === 'linux') {
      const peak = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${host.process.pid}/status`, 'utf8'))?.[1];
      expect(Number(peak) / 1024).toBeLessThan(200);
    }
  });

  test('of many large files, those that fit the folder’s limit are read, and the summary too', async () => {
    const home = await makeHome();
    home.write('memory_summary.md', '- Indent with tabs.\n');
    for (let n = 0; n < 100; n++) grow(home, join(home.storeRoot, `extensions/mine/resources/${n}.md`), 15);
    const host = await connectCapped(home, 400);
    expect((await host.request('memories/search', { query: 'tabs' })).total).toBe(1);
    expect(JSON.stringify(await host.request('memories/list'))).toContain('256 MB');
  });

  test('a long log is read without holding up other requests', async () => {
    const { home } = await livedInHome();
    const threadId = await home.withCodex(async (driver) => {
      const id = await driver.startThread();
      await driver.turn(id, 'Hello.');
      return id;
    });
    const filler = `${JSON.stringify({ type: 'event_msg', payload: { text: 'x'.repeat(1000) } })}\n`;
    for (let n = 0; n < 100; n++)
      appendFileSync(String(home.threadRow(threadId).rollout_path), filler.repeat(1000));
    const host = await connectCapped(home, 64);
    const amidOthers = async (client: typeof host, method: string, params: object) => {
      let answered = 0;
      const reading = client.request(method, params);
      const isRead = reading.then(() => true);
      while (!(await Promise.race([isRead, client.request('memories/status').then(() => false)]))) answered++;
      expect(answered).toBeGreaterThan(2);
      return reading;
    };
    const report = await amidOthers(host, 'memories/use', { threadId, use: true });
    expect(report).toMatchObject({ holdsSummary: true, thread: { pending: [] } });
    expect((await amidOthers(host, 'memories/threadMemories', { threadId })).summaries).toHaveLength(1);
    const { threads } = await amidOthers(await connectCapped(home, 64), 'memories/threads', {});
    expect(threads.find(({ id }: any) => id === threadId)).toMatchObject({ use: true, pending: [] });

    const compaction = { timestamp: new Date().toISOString(), type: 'compacted', payload: {} };
    appendFileSync(String(home.threadRow(threadId).rollout_path), `${JSON.stringify(compaction)}\n${filler}`);
    for (const each of [host, await connectCapped(home, 64)])
      expect(await each.request('memories/useReport', { threadId })).toMatchObject({ holdsSummary: false });
  });
});

describe('Codex itself', () => {
  async function withDoomedCodex(home: TestHome) {
    const doom = join(home.root, 'doom');
    const args = ['--codex', join(import.meta.dirname, '../support/doomed-codex.mjs')];
    const host = await home.connect({ args, env: { DOOM: doom, REAL_CODEX: codex.binary } });
    const killedAt = async (moment: string, method: string, params: object) => {
      home.write(doom, moment);
      const code = await host.request(method, params).then(
        () => 'done',
        (error) => error.data?.code,
      );
      expect(existsSync(doom)).toBe(false);
      return code;
    };
    return { host, killedAt };
  }

  test.each(['initialize sent', 'thread/memoryMode/set sent', 'thread/memoryMode/set answered'])(
    'killed at "%s" leaves a mode that the host tells truly, and the next try works',
    async (moment) => {
      const home = await makeHome();
      const threadId = await home.addThread('Keep this out.');
      const { host, killedAt } = await withDoomedCodex(home);
      const choice = { threadId, contributes: false };
      expect(await killedAt(moment, 'memories/contribute', choice)).toBe('codex-stopped');
      const [thread] = (await host.request('memories/threads')).threads;
      expect(thread.contributes).toBe(home.threadRow(threadId).memory_mode === 'enabled');
      await host.request('memories/contribute', choice);
      expect(home.threadRow(threadId).memory_mode).toBe('disabled');
    },
  );

  test.each(['thread/unarchive answered', 'thread/memoryMode/set sent', 'thread/archive sent'])(
    'killed at "%s" of a Forget leaves the fact gone and its thread archived',
    async (moment) => {
      const home = await makeHome();
      const [threadId] = await home.remember('I am allergic to walnuts.');
      await home.withCodex((driver) => driver.archive(threadId));
      const ids = [await entryId(home, 'walnuts')];
      const { killedAt } = await withDoomedCodex(home);
      expect(await killedAt(moment, 'memories/forget', { target: { ids } })).toBe('done');
      expect(home.read('memory_summary.md')).not.toContain('walnuts');
      await expect
        .poll(() => home.threadRow(threadId))
        .toMatchObject({ archived: 1, memory_mode: 'disabled' });
    },
  );

  test('older than 0.153 is told so, and never started', async () => {
    const home = await makeHome();
    const threadId = await home.addThread('Hello.');
    const old = join(home.root, 'old-codex');
    const started = join(home.root, 'started');
    home.write(old, `#!/bin/sh\n[ "$1" = --version ] && echo codex-cli 0.130.0 || touch '${started}'\n`);
    chmodSync(old, 0o755);
    for (const args of [['contribute', threadId, 'off'], ['update'], ['codex', '--no-use']]) {
      const { code, stderr } = await home.cli('--codex', old, ...args);
      expect([args, code, stderr]).toEqual([args, 1, expect.stringContaining('Codex 0.130.0 is too old')]);
    }
    const { findings } = (await home.cli('--json', '--codex', old, 'doctor')).json;
    expect(findings).toContainEqual(expect.objectContaining({ code: 'codex-too-old' }));
    expect(existsSync(started)).toBe(false);
  });
});
