import { appendFileSync, rmSync, truncateSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import type { CodexDriver } from '../../scripts/sandbox/codex-driver.ts';
import { codex, makeHome, until } from '../support/index.ts';

const key = `ghp_${'aB3dE5gH7jK9'.repeat(3)}`;

async function compact(driver: CodexDriver, threadId: string) {
  const ended = () => driver.notifications.filter(({ method }) => method === 'turn/completed').length;
  const before = ended();
  await driver.request('thread/compact/start', { threadId });
  await until('the compaction', () => ended() > before);
}

describe.each(['paginated', 'legacy'])('a %s thread', (historyMode) => {
  test('shows the summary that the model got, through edits, forks and compactions', async () => {
    const home = await makeHome();
    await home.remember('I prefer tabs.');
    const host = await home.connect();
    const driver = await home.startCodex();
    const turnAndCompare = async (threadId: string, text = 'Go on.') => {
      await driver.turn(threadId, text);
      const sent = home.model.of('turn').at(-1)!.summary;
      const { holdsSummary, summaries } = await host.request('memories/threadMemories', { threadId });
      expect(holdsSummary ? summaries[0].text : undefined).toBe(sent);
      expect((await host.request('memories/useReport', { threadId })).holdsSummary).toBe(sent !== undefined);
      return summaries;
    };

    const id = await driver.startThread({ historyMode });
    await turnAndCompare(id);
    home.write('memory_summary.md', `v1\n\n${'- 日本語 "quoted" \\ line\n'.repeat(900)}`);
    expect(await turnAndCompare(id)).toHaveLength(1);

    const off = { config: { 'memories.use_memories': false } };
    const fork = await driver.fork(id, off);
    expect(await turnAndCompare(fork)).toHaveLength(1);
    await compact(driver, id);
    expect(await turnAndCompare(id)).toHaveLength(2);
    await turnAndCompare(await driver.fork(fork, off));
    await compact(driver, fork);
    await turnAndCompare(fork);
    expect(home.model.of('turn').at(-1)!.summary).toBeUndefined();
  });

  test('shows what it cited, with secrets masked and strange paths left as text', async () => {
    const home = await makeHome();
    const [source] = await home.remember('I prefer tabs.');
    home.write('memory_summary.md', `v1\n\n- The token is ${key}\n`);
    const entries = [`memory_summary.md:3-3|note=[has ${key}]`, '../config.toml:1-2|note=[\u001b[2Jclear]'];
    home.model.on('turn', { cite: { entries, threadIds: [source!] } });
    const id = await home.withCodex(async (driver) => {
      const threadId = await driver.startThread({ historyMode });
      for (const text of ['One', 'Two']) await driver.turn(threadId, text);
      return threadId;
    });

    const given = await home.json('inspect', id);
    expect(given.summaries).toMatchObject([{ text: 'v1\n\n- The token is ••••••••' }]);
    expect(given.citations).toMatchObject([
      { file: 'memory_summary.md', lineStart: 3, note: 'has ••••••••', times: 2, store: codex.stores[0] },
      { file: '../config.toml', store: null },
    ]);
    expect(given.citedThreads).toMatchObject([{ id: source }]);
    const { stdout } = await home.cli('inspect', id);
    expect(stdout).toContain('memory_summary.md:3');
    expect(stdout).not.toContain(key);
    expect(stdout).not.toContain('\u001b');
  });
});

test('a log that can’t be read is never taken for one without a summary', async () => {
  const home = await makeHome();
  const id = await home.addThread(
    '========= MEMORY_SUMMARY BEGINS =========\n"role":"developer"\nMEMORY_SUMMARY ENDS',
  );
  const log = String(home.threadRow(id).rollout_path);
  const look = async () => ({
    error: (await home.cli('--json', 'inspect', id)).json.error?.code,
    pending: (await home.json('use', id, 'off')).thread.pending,
  });
  expect((await home.json('inspect', id)).summaries).toEqual([]);

  appendFileSync(log, '{"type":"compacted","payl');
  expect(await look()).toEqual({ error: undefined, pending: [] });
  appendFileSync(log, '\n');
  expect(await look()).toEqual({ error: 'thread-log-unreadable', pending: ['use'] });
  truncateSync(log, 2 ** 30);
  expect(await look()).toEqual({ error: 'thread-log-too-large', pending: ['use'] });
  rmSync(log);
  expect(await look()).toEqual({ error: 'thread-log-unreadable', pending: ['use'] });
});
