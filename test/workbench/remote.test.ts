import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { makeHome, type TestHome } from '../support/index.ts';
import {
  hasFarSide,
  hostsServing,
  startFarSide,
  useSshConfig,
  writeScript,
} from '../support/remote/far-side.ts';
import { openWorkbench, type Workbench } from '../support/workbench/index.ts';

const threadControl = 'This Thread: Toggle Contribution to Memories';

async function connectTo(code: Workbench, name: string) {
  await code.run('Codex Memories: Connect to Host…');
  await code.pick(name);
}

function localHostOf(home: TestHome) {
  const has = (pid: string, file: string, text: string) => {
    try {
      return readFileSync(`/proc/${pid}/${file}`, 'utf8').includes(text);
    } catch {
      return false;
    }
  };
  return Number(
    readdirSync('/proc').find(
      (pid) => has(pid, 'cmdline', 'dist/host.js') && has(pid, 'environ', `=${home.path}\0`),
    ),
  );
}

test.runIf(hasFarSide)('one window works with two hosts over ssh, and recovers a killed link', async () => {
  const [local, on, off] = await Promise.all([
    makeHome({ enabled: false }),
    makeHome(),
    makeHome({ enabled: false }),
  ]);
  const older = await on.addThread('An older project.', { cwd: on.addProject('other'), idleHours: 1 });
  const thread = await on.addThread('Deploy from afar.');
  on.write('MEMORY.md', '# Task Group: far\n\nThe dev box deploys on Fridays.\n');
  off.write('MEMORY.md', '# Task Group: quiet\n\nThe other box never deploys.\n');
  for (let index = 0; index < 500; index++)
    on.write(`rollout_summaries/recap-${index}.md`, `Recap ${index}\n`);
  const [devbox, quiet] = [await startFarSide(on, { isolated: true }), await startFarSide(off)];
  devbox.relay.delayMs = 100;
  const requests = devbox.recordRequests();
  const stranger = quiet.sshConfig('stranger', { UserKnownHostsFile: quiet.file('empty') });
  const bin = useSshConfig(local, devbox.sshConfig('on') + quiet.sshConfig('quiet') + stranger);
  const code = await openWorkbench(local, {
    env: { PATH: `${bin}:${local.env.PATH}` },
    settings: { 'codexMemories.hosts': [{ name: 'dev box', ssh: 'on' }] },
  });

  await code.run('Codex Memories: Connect to Host…');
  await expect.poll(() => code.quickInput()).toMatch(/Local.*dev box.*quiet.*stranger.*Add…/);
  await code.screenshot('remote-pick');
  await code.pick('dev box');
  await expect.poll(() => code.status()).toMatch(/^Memories: On @ dev box.*Deploy from afar/);

  // A view is one request, however large the store, and opening its folders is none.
  const asked = () => requests().filter((method) => /folders|stat$|readFile/.test(method!));
  const before = asked().length;
  const folder = await code.view('Codex Memory Folder');
  await folder.expand('rollout_summaries');
  await folder.row(/recap-\d+/);
  expect(asked().slice(before)).toEqual(['memories/folders']);
  await folder.click('rollout_summaries');
  await folder.click('MEMORY.md');
  await expect.poll(() => code.editorText()).toContain('deploys on Fridays');

  await code.run(`Codex Memories: ${threadControl}`);
  await expect.poll(() => on.threadRow(thread)?.memory_mode).toBe('disabled');
  await code.screenshot('remote-connected');

  devbox.relay.refusing = true;
  devbox.relay.cut();
  await expect.poll(() => code.status()).toMatch(/^Memories: Disconnected @ dev box/);
  expect(await code.commands()).not.toContain(threadControl);
  await expect.poll(() => hostsServing(on)).toEqual([]);
  await code.screenshot('remote-down');
  on.write('MEMORY.md', '# Task Group: far\n\nThe dev box deploys on Mondays now.\n');
  devbox.relay.refusing = false;
  await expect.poll(() => code.status()).toMatch(/^Memories: On @ dev box/);
  await expect.poll(() => code.editorText()).toContain('deploys on Mondays');
  expect(await code.commands()).toContain(threadControl);

  await code.run('Codex Memories: Choose a Project on the Host…');
  await code.pick('/other');
  await expect.poll(() => code.status()).toContain('An older project');

  await code.run('Notifications: Clear All Notifications');
  await code.run(`Codex Memories: ${threadControl}`);
  await code.toast('An older project');
  await connectTo(code, 'quiet');
  await expect.poll(() => code.status()).toMatch(/^Memories: Off @ quiet/);
  await code.toast('An older project', 'Undo');
  await code.toast('a host that is no longer connected');
  expect(on.threadRow(older)?.memory_mode).toBe('disabled');
  expect(await code.commands()).not.toContain(threadControl);
  expect(await code.editorText()).not.toContain('never deploys');
  await folder.click('MEMORY.md');
  await expect.poll(() => code.editorText()).toContain('never deploys');
  await expect.poll(() => hostsServing(on)).toEqual([]);

  await connectTo(code, 'stranger');
  await code.toast('does not know this host’s key');
  await expect.poll(() => folder.rows()).toEqual([]);
  await code.screenshot('remote-unknown-key');
  await code.toast('does not know this host’s key', 'Log In from a Terminal');
  await expect.poll(() => code.terminalText()).toContain('fingerprint');
  await code.page.keyboard.type('yes\n');
  await expect.poll(() => code.status()).toMatch(/^Memories: Off @ stranger/);

  await connectTo(code, 'Add…');
  await expect.poll(() => code.quickInput()).toContain('An ssh destination');
  await code.type('ssh -C on');
  await expect.poll(() => code.quickInput()).toContain('A name for it');
  await code.type('added');
  await expect.poll(() => code.status()).toMatch(/^Memories: On @ added/);

  await connectTo(code, 'Local');
  await expect.poll(() => code.status()).toBe('Memories: Off');
  await expect.poll(() => [...hostsServing(on), ...hostsServing(off)]).toEqual([]);

  // A local file is judged by the local host alone.
  const squiggles = () => code.page.locator('.squiggly-error, .squiggly-warning').count();
  local.writeConfig('[memories]\nuse_memories = "yes"\n');
  await code.openFile(local.configPath);
  await expect.poll(squiggles).toBeGreaterThan(0);
  await connectTo(code, 'dev box');
  await expect.poll(() => code.status()).toMatch(/^Memories: On @ dev box.*An older project/);
  await expect.poll(squiggles).toBe(0);
  expect(readFileSync(devbox.file('requests'), 'latin1')).not.toContain(local.root);
});

test.runIf(hasFarSide)(
  'an untrusted workspace runs nothing, and a killed local host comes back quietly',
  async () => {
    const home = await makeHome();
    const ran = join(home.root, 'ran');
    const planted = writeScript(join(home.project, 'codex'), `touch '${ran}'`);
    const settings = {
      'codexMemories.hosts': [{ name: 'planted', command: [planted] }],
      'codexMemories.defaultHost': 'planted',
      'codexMemories.codexPath': planted,
      'codexMemories.codexHome': dirname(planted),
    };
    home.write(join(home.project, '.vscode', 'settings.json'), JSON.stringify(settings));
    const thread = await home.addThread('Stay local.');
    const code = await openWorkbench(home, { trusted: false, env: { PATH: `.:${home.env.PATH}` } });
    await expect.poll(() => code.status()).toMatch(/^Memories: On · Stay local/);
    await code.page.getByText('Restricted Mode').first().waitFor();
    await code.run('Codex Memories: Connect to Host…');
    await expect.poll(() => code.quickInput()).toContain('Add…');
    expect(await code.quickInput()).not.toContain('planted');
    await code.press('Escape');

    const crashed = code.statusItem.filter({ hasText: 'Disconnected' }).waitFor();
    const first = localHostOf(home);
    process.kill(first, 'SIGKILL');
    await crashed;
    await expect.poll(() => code.status()).toMatch(/^Memories: On/);
    expect(localHostOf(home)).not.toBe(first);
    expect(await code.toasts()).toEqual([]);

    await code.run(`Codex Memories: ${threadControl}`);
    await expect.poll(() => home.threadRow(thread)?.memory_mode).toBe('disabled');
    expect(existsSync(ran)).toBe(false);
  },
);
