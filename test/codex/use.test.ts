import { readdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { byLsof, openFilesIn } from '../../host/codex/open-files.ts';
import { choicesIn } from '../../host/codex/launch-flags.ts';
import { codex, makeHome, type TestHome } from '../support/index.ts';
import { inTerminal, TerminalUi } from '../support/terminal-ui.ts';

async function homeWithMemories(options: Parameters<typeof makeHome>[0] = {}) {
  const home = await makeHome({ trusted: true, ...options });
  await home.remember('I prefer tabs.');
  return home;
}

async function listed(home: TestHome, id: string | undefined) {
  return (await home.json('threads')).threads.find((thread: any) => thread.id === id);
}

/** Codex's terminal UI keeps its own notes there, such as which tips it has shown. */
function configOf(home: TestHome) {
  return home
    .read(home.configPath)
    .replace(/\n*\[tui[^[]*/g, '')
    .trim();
}

describe('a new thread', () => {
  test('with Use off is sent no summary, while one that starts beside it is', async () => {
    const home = await homeWithMemories();
    const config = configOf(home);
    const terminals = [['--no-use'], [], ['--no-contribute']].map((flags) =>
      inTerminal(home, 'codex', ...flags),
    );
    const [off, plain, unmined] = await Promise.all(terminals.map((ui, index) => ui.say(`Hello ${index}`)));

    expect(off!.summary).toBeUndefined();
    expect(plain!.summary).toContain('I prefer tabs.');
    expect(unmined!.summary).toContain('I prefer tabs.');
    await expect
      .poll(() => listed(home, off!.threadId))
      .toMatchObject({ use: false, contributes: true, pending: [] });
    await expect
      .poll(() => listed(home, unmined!.threadId))
      .toMatchObject({ contributes: false, excludedBy: 'user', pending: [] });
    expect(await listed(home, unmined!.threadId)).not.toHaveProperty('use');
    expect(await listed(home, plain!.threadId)).not.toHaveProperty('pending');

    // What macOS is asked gives the same answer.
    const locks = realpathSync(join(home.path, 'thread-writer-locks'));
    const holders = (files: ReturnType<typeof byLsof>) =>
      Object.fromEntries(files.map(({ name, pid, argv }) => [name, { pid, ...choicesIn(argv) }]));
    expect(holders(byLsof(locks))).toEqual(holders(openFilesIn(locks)));
    expect(holders(byLsof(locks))[`${off!.threadId}.lock`]).toMatchObject({ use: false });

    expect(await Promise.all(terminals.map((ui) => ui.quit()))).toEqual([0, 0, 0]);
    expect(configOf(home)).toBe(config);
  });

  test('keeps Use off through /new, a closed terminal, a resume and a compaction', async () => {
    const home = await homeWithMemories({ features: { daemon_auto_start: true } });
    const first = inTerminal(home, 'codex', '--no-use', '--', '-c', 'memories.use_memories=true');
    const { threadId: id, summary } = await first.say('One');
    expect(summary).toBeUndefined();
    const locks = () => readdirSync(join(home.path, 'thread-writer-locks'));
    const before = locks();
    await first.enter('/new', () => locks().some((name) => !before.includes(name)));
    const next = await first.say('Two');
    expect(next.threadId).not.toBe(id);
    await expect.poll(() => listed(home, next.threadId)).toMatchObject({ use: false, pending: [] });
    first.hangUp();
    await expect.poll(async () => (await home.json('use', id!, 'off')).open).toBe('no');

    const again = inTerminal(home, 'codex', '--resume', id!);
    await again.compact();
    expect(await again.say('Three')).toMatchObject({ threadId: id, summary: undefined });
    expect(await listed(home, id)).toMatchObject({ use: false, pending: [] });
  });

  test('is given memories with --use, against the settings', async () => {
    const home = await homeWithMemories({ memories: { use_memories: false } });
    const { threadId, summary } = await inTerminal(home, 'codex', '--use').say('Hello');
    expect(summary).toContain('I prefer tabs.');
    await expect.poll(() => listed(home, threadId)).toMatchObject({ use: true, pending: [] });
  });

  test('that an editor starts from the host’s argv has its choice stored, also by a later host', async () => {
    const home = await homeWithMemories();
    const host = await home.connect();
    const { program } = await host.request('memories/launch', { use: false });
    const { threadId } = await new TerminalUi(home, program.argv).say('One');
    await expect.poll(() => listed(home, threadId)).toMatchObject({ use: false, pending: [] });

    await host.close();
    await home.connect();
    const later = await new TerminalUi(home, program.argv).say('Two');
    await expect.poll(() => listed(home, later.threadId)).toMatchObject({ use: false, pending: [] });
  });
});

describe('a thread that was given the summary', () => {
  test('is pending until it is resumed from here and compacted, and again once a plain Codex has it', async () => {
    const home = await homeWithMemories();
    const elsewhere = await home.startCodex();
    const id = await elsewhere.startThread();
    await elsewhere.turn(id, 'One');

    const { stdout } = await home.cli('use', id, 'off');
    expect(stdout).toMatch(/still pending.*keeps it until its next compaction.*open in a running Codex/);
    expect((await home.cli('--json', 'codex', '--resume', id)).json.error.code).toBe('thread-open');
    await elsewhere.close();

    const here = inTerminal(home, 'codex', '--resume', id, '--no-contribute');
    expect((await here.say('Two')).summary).toContain('I prefer tabs.');
    expect(await listed(home, id)).toMatchObject({ use: false, contributes: false, pending: ['use'] });
    expect((await home.cli('use', id, 'off')).stdout).toContain('Type /compact in its terminal.');
    await here.compact();
    expect((await here.say('Three')).summary).toBeUndefined();
    expect(await listed(home, id)).toMatchObject({ use: false, pending: [] });
    expect(await here.quit()).toBe(0);
    expect(here.screen).toContain('does not use memories');

    const plain = new TerminalUi(home, [codex.binary, 'resume', id]);
    expect((await plain.say('Four')).summary).toBeUndefined();
    expect(await listed(home, id)).toMatchObject({ pending: ['use'] });
    await plain.compact();
    expect((await plain.say('Five')).summary).toContain('I prefer tabs.');
    await plain.quit();
    expect(await listed(home, id)).toMatchObject({ pending: ['use'] });
  });
});

test('Use on is pending for a thread that has yet to get the summary', async () => {
  const home = await homeWithMemories();
  const id = await home.addThread('Hello');
  expect((await home.json('use', id, 'on')).thread).toMatchObject({ use: true, pending: ['use'] });
  expect((await home.json('use', id, 'off')).thread).toMatchObject({ use: false, pending: [] });
});

test('what can’t work is refused with its cause, and Codex’s exit code is passed on', async () => {
  const home = await makeHome();
  const archived = await home.addThread('Hello', { archived: true });
  const codeOf = async (...args: string[]) => (await home.cli('--json', ...args)).json.error.code;
  expect(await codeOf('use', 'nobody', 'off')).toBe('thread-not-found');
  expect(await codeOf('use', archived, 'maybe')).toBe('bad-usage');
  expect(await codeOf('codex', '--resume', '--last')).toBe('thread-not-found');
  expect(await codeOf('codex', '--resume', archived, '--no-use')).toBe('thread-archived');
  expect(await listed(home, archived)).not.toHaveProperty('use');
  expect(await codeOf('--cwd', join(home.root, 'none'), 'codex')).toBe('project-not-found');
  expect(await codeOf('--codex', join(home.root, 'none'), 'codex')).toBe('codex-missing');
  expect(await home.cli('codex', '--no-use', '--', '--version')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining(codex.version),
  });
  expect((await home.cli('codex', '--', '--no-such-flag')).code).toBe(2);

  await home.json('disable');
  for (const args of [['use', archived, 'off'], ['codex', '--no-use'], ['update']])
    expect(await codeOf(...args)).toBe('memories-disabled');
});

test('a toggle starts from the settings of the thread’s own project', async () => {
  const home = await makeHome({ trusted: true });
  const threadId = await home.addThread('Here.');
  await home.json('set', 'use_memories', 'off', '--project');
  const host = await home.connect();
  const report = await host.request('memories/useReport', { threadId, cwd: home.addProject('other') });
  expect(report.uses).toBe(false);
});
