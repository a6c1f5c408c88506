import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { Database } from '../../host/core/sqlite.ts';
import { makeHome } from '../support/index.ts';
import { nodeWithSqlite } from '../support/remote/far-side.ts';
import { openWorkbench, type Workbench } from '../support/workbench/index.ts';

let home, thread, code: Workbench;

beforeAll(async () => {
  home = await makeHome({ store: 'v1' });
  const other = await makeHome();
  home.plant('v1-clean');
  thread = await home.addThread('Held here.');
  await other.addThread('Held elsewhere.');
  await home.json('contribute', thread, 'off');
  const hosts = [{ name: 'other', command: ['env'], node: nodeWithSqlite(), codexHome: other.path }];
  code = await openWorkbench(home, { settings: { 'codexMemories.hosts': hosts } });
}, 240_000);

test('Memories and Threads share the side bar, and all in it has a name for screen readers', async () => {
  const [threads, memories] = [await code.view('Threads'), await code.view('Memories')];
  await threads.row('Held here');
  await memories.row('General');
  const [upper, lower] = [await memories.pane.boundingBox(), await threads.pane.boundingBox()];
  expect(upper!.y).toBeLessThan(lower!.y);
  expect(lower!.height / upper!.height).toBeGreaterThan(0.75);

  const names = await code.page
    .locator('.sidebar :is(.monaco-list-row, .action-label)')
    .evaluateAll((found) => found.map((element) => element.getAttribute('aria-label')));
  expect(names).toEqual(expect.arrayContaining([expect.stringMatching(/^General, \d+/), 'Search Memories…']));
  expect(names.filter((name) => !name?.trim())).toEqual([]);
  await code.statusItem.hover();
  await code.page.locator('.monaco-hover:visible').waitFor();
  await code.screenshot('side-bar');
});

test('a choice that must wait shows progress, and Cancel withdraws it', async () => {
  const turn = new Database(join(home.path, 'codex-memories', 'turn.lock'), { busyTimeout: 30_000 });
  turn.exec('begin immediate');
  await code.run('Codex Memories: This Thread: Toggle Contribution to Memories');
  await code.toast('Including threads', 'Cancel');
  await expect.poll(() => code.toasts()).toEqual([]);
  // The host reads in order, so it has had the cancellation by the time it answers this.
  await code.run('Codex Memories: Edit a Memory Setting…');
  await expect.poll(() => code.quickInput()).toContain('use_memories');
  await code.press('Escape');
  turn.close();
  await home.json('set', 'max_unused_days', '40');
  await expect.poll(() => code.statusTooltip()).toContain('max_unused_days');
  expect(home.threadRow(thread).memory_mode).toBe('disabled');
});

// `env` stands in for a remote command.
test.skipIf(process.platform === 'win32')(
  'one host’s rows are never drawn under another’s name',
  async () => {
    await (await code.view('Threads')).row('Held here');
    await code.run('View: Show Explorer');
    await code.run('Codex Memories: Connect to Host…');
    await code.pick('other');
    await expect.poll(() => code.status()).toContain('@ other');
    const seen = await code.page.evaluateHandle(() => {
      const texts = new Set<string>();
      const sideBar = document.querySelector<HTMLElement>('.sidebar')!;
      new MutationObserver(() => texts.add(sideBar.innerText)).observe(sideBar, {
        subtree: true,
        childList: true,
      });
      return texts;
    });
    const threads = await code.view('Threads');
    await threads.row('Held elsewhere');
    await expect.poll(() => threads.pane.locator('.pane-header').innerText()).toContain('other');
    const texts = await seen.evaluate((all) => [...all]);
    expect(texts.filter((text) => /THREADS\s+other[^]*Held here/.test(text))).toEqual([]);
  },
);
