import { expect, test } from 'vitest';
import { makeHome, type TestHome, until } from '../support/index.ts';
import { hasFarSide, startFarSide, useSshConfig } from '../support/remote/far-side.ts';
import { isIdle } from '../support/terminal-ui.ts';
import { openWorkbench, type Workbench } from '../support/workbench/index.ts';

const toggleUse = 'Codex Memories: This Thread: Toggle Use of Memories';

/** Pastes into the active terminal, as `TerminalUi` does. */
async function enter(code: Workbench, text: string) {
  await expect.poll(() => code.terminalText()).toSatisfy(isIdle);
  const input = code.page.locator('.terminal-wrapper.active .xterm-helper-textarea');
  await input.evaluate((element, pasted) => {
    const { ClipboardEvent, DataTransfer } = globalThis as any;
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', pasted);
    element.dispatchEvent(new ClipboardEvent('paste', { clipboardData }));
  }, text);
  await expect.poll(() => code.terminalText()).toContain(`› ${text}`);
  await input.press('Enter');
}

async function say(code: Workbench, home: TestHome, text: string) {
  home.model.on('title', { json: { title: text } });
  await enter(code, text);
  const sent = await until('the turn', () => home.model.of('turn').find(({ said }) => said.at(-1) === text));
  await expect.poll(() => code.terminalText()).toMatch(new RegExp(`${text}[^]*Done`));
  return sent;
}

async function quit(code: Workbench) {
  await enter(code, '/quit');
  await expect.poll(() => code.page.locator('.terminal-wrapper').count()).toBe(0);
}

test('threads start and resume with their own Use, and never read Off while they have the summary', async () => {
  const home = await makeHome({ trusted: true });
  const [source] = await home.remember('I prefer tabs.');
  const code = await openWorkbench(home);

  await code.run('Codex Memories: New Thread…');
  await expect.poll(() => code.quickInput()).toMatch(/Use and Contribute.*as in your settings/);
  await code.screenshot('use-new-thread');
  await code.pick('Contribute Only');
  expect((await say(code, home, 'Unaided')).summary).toBeUndefined();
  await expect.poll(() => code.status()).toContain('use off');
  await code.screenshot('use-off');
  await quit(code);

  const cite = { entries: ['memory_summary.md:3-5|note=[$(zap) tabs]'], threadIds: [source!] };
  home.model.on('turn', { cite });
  await code.run('Codex Memories: New Thread…');
  await code.pick('Use and Contribute');
  const aided = await say(code, home, 'Aided');
  expect(aided.summary).toContain('I prefer tabs.');
  await expect.poll(() => code.status()).toContain('Aided');
  await code.run(toggleUse);
  expect(await code.toast('still pending')).toMatch(
    /keeps it until its next compaction.*open in a running Codex/,
  );
  await expect.poll(() => code.status()).toContain('choice pending');
  await code.screenshot('use-pending');
  await code.toast('still pending', 'Undo');
  await expect.poll(() => code.status()).not.toContain('pending');
  await quit(code);

  await code.run(toggleUse);
  await code.toast('Resume it from here', /^Resume$/);
  await code.toast('Type /compact', 'OK');
  await enter(code, '/compact');
  await expect.poll(() => code.status()).toContain('use off');
  expect(await say(code, home, 'After')).toMatchObject({ threadId: aided.threadId, summary: undefined });

  const threads = await (await code.view('Threads')).maximize();
  await threads.choose('Aided', 'Show the Summary a Thread Was Given');
  await expect.poll(() => code.editorText()).toMatch(/no summary since its last compaction[^]*I prefer tabs/);
  await threads.choose('Aided', 'Show the Memories a Thread Cited');
  await expect
    .poll(() => code.quickInput())
    .toMatch(/memory_summary\.md:3-5.*\$.\(zap\) tabs.*I prefer tabs/);
  await code.screenshot('use-given');
  await code.pick('memory_summary.md');
  await expect.poll(async () => (await code.tabs()).join()).toContain('memory_summary.md');

  await code.run('Create New Terminal (With Profile)');
  await code.pick('Codex (no memories)');
  await expect.poll(() => code.terminalText()).not.toContain('After');
  const { threadId, summary } = await say(code, home, 'Private');
  expect(summary).toBeUndefined();
  expect(home.threadRow(threadId!).memory_mode).toBe('disabled');
  await expect.poll(() => code.status()).toMatch(/Private.*excluded.*use off/);
  expect(home.read(home.configPath)).not.toMatch(/use_memories|generate_memories/);
});

test.runIf(hasFarSide)('over ssh, a thread’s Use is stored and an update runs on the host', async () => {
  const [local, far] = await Promise.all([makeHome({ enabled: false }), makeHome({ trusted: true })]);
  await far.remember('I prefer tabs.');
  const bin = useSshConfig(local, (await startFarSide(far)).sshConfig('far'));
  const code = await openWorkbench(local, {
    env: { PATH: `${bin}:${local.env.PATH}` },
    settings: { 'codexMemories.hosts': [{ name: 'far', ssh: 'far' }], 'codexMemories.defaultHost': 'far' },
  });
  await expect.poll(() => code.status()).toMatch(/^Memories: On @ far/);

  await code.run('Codex Memories: New Thread…');
  await code.pick('No Memories');
  expect((await say(code, far, 'Afar')).summary).toBeUndefined();
  await expect.poll(() => code.status()).toMatch(/Afar.*excluded.*use off/);
  await quit(code);

  await far.addThread('I tag last.', { idleHours: 7 });
  await code.run('Codex Memories: Update Memories Now…');
  expect((await code.dialog()).text).toContain('Update memories on far now?');
  await code.answer(/^Update$/);
  await code.toast('Threads extracted: 1.');
});
