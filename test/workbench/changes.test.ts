import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { makeHome, type TestHome } from '../support/index.ts';
import { filesHolding } from '../support/store-state.ts';
import { openWorkbench } from '../support/workbench/index.ts';

const markup = '$(bug) [link](command:workbench.action.quit)';
const allergy = `I am allergic to walnuts ${markup}`;
const tabs = 'Indent Makefiles with tabs.';

let home: TestHome;
let code: Awaited<ReturnType<typeof openWorkbench>>;
let source: string;

beforeAll(async () => {
  home = await makeHome({ store: 'v1' });
  source = await home.addThread([allergy, tabs], { idleHours: 7, name: 'Recipes' });
  await home.remember('Deploy on Tuesdays after the standup.');
  home.write(join(home.project, 'notes.txt'), 'Squash before\nmerging.');
  code = await openWorkbench(home);
});

const plain = (text: string) => text.replaceAll('\u200b', '');
const clearToasts = () => code.run('Notifications: Clear All Notifications');

test('an entry is forgotten from the view after a preview, and comes back with Undo', async () => {
  const view = await code.view('Memories');
  await view.expand('this project', 'User preferences');
  await view.choose('walnuts', 'Forget…');
  await expect.poll(async () => plain(await code.quickInput())).toMatch(/4 Selected[^]*raw_memories\.md/);
  expect(await code.page.locator('.quick-input-widget .codicon-bug').count()).toBe(0);
  await code.screenshot('forget-preview');
  await code.press('Enter');

  expect(plain(await code.toast('Forgot'))).toContain(markup);
  await code.screenshot('forget-done');
  expect(await home.nextSummary()).not.toContain('walnuts');
  expect(await home.nextSummary()).toContain(tabs);
  await expect.poll(() => view.text()).not.toContain('walnuts');
  await code.toast('Forgot', 'Undo');
  await code.toast('Undid');
  expect(await home.nextSummary()).toContain('walnuts');
  expect(home.threadRow(source).memory_mode).toBe('enabled');
});

test('selected text is remembered, and corrected from the open memory file', async () => {
  await clearToasts();
  await code.openFile('notes.txt');
  await code.run('Select All');
  await code.run('Codex Memories: Remember Selection in Codex…');
  await expect.poll(() => code.quickInput()).toContain('Every new thread is given this');
  await code.press('Enter');
  await code.toast('Remembered');
  expect(await home.nextSummary()).toContain('- Squash before merging.');

  await clearToasts();
  await code.run('Codex Memories: Search Memories');
  await code.type('Squash before', { enter: false });
  await code.pick('memory_summary.md');
  await expect.poll(() => code.editorText()).toContain('Squash before merging.');
  await code.run('Codex Memories: Correct…');
  await expect.poll(() => code.quickInput()).toContain('Every new thread is given this');
  await code.type('Rebase onto main first.');
  await expect.poll(() => code.quickInput()).toContain('2 Selected');
  await code.press('Enter');
  await code.toast('Corrected');
  await expect.poll(() => code.editorText()).toContain('Rebase onto main first.');
  expect(filesHolding(home.storeRoot, 'Squash')).toEqual([]);
});

test('a consolidation shows quietly, and the history opens in the diff editor', async () => {
  await clearToasts();
  await home.remember('Lint before pushing.', 'Name branches after tickets.', 'Write dates as ISO 8601.');
  const news = code.page.locator('.statusbar-item', { hasText: '3 new memories' });
  await news.click();
  await expect.poll(() => code.page.locator('.multiDiffEditor').innerText()).toMatch(/Lint.before.pushing/);
  await expect.poll(() => news.isVisible()).toBe(false);
  expect(await code.toasts()).toEqual([]);

  await code.run('Codex Memories: Show History');
  await code.page.getByRole('treeitem', { name: '3 new memories' }).waitFor();
  const view = await code.view('History');
  await code.screenshot('history-news');
  await view.expand('Corrected');
  await view.click('memory_summary.md');
  await expect
    .poll(() => code.page.locator('.editor-instance > .monaco-diff-editor').innerText())
    .toMatch(/Rebase.onto.main/);
  await code.screenshot('history-diff');

  await view.choose('Corrected', 'Erase Copy for Undo…');
  await code.answer('Erase');
  await expect.poll(() => view.text()).toContain('copy erased');
  expect(await view.text()).not.toContain('Squash');
});

test('a thread is forgotten from the Threads view, after waiting for a consolidation', async () => {
  await clearToasts();
  await home.addThread('Keep functions short.', { idleHours: 7 });
  const view = await code.view('Threads');
  await view.choose('Recipes', 'Forget Memories of a Thread…');
  await expect.poll(() => code.quickInput()).toContain(tabs);
  await code.screenshot('forget-thread');

  const held = home.model.hold('consolidation');
  const pipeline = home.runPipeline();
  await held.reached();
  await code.press('Enter');
  await code.toast('Waiting for Codex');
  held.release();
  await pipeline;
  await code.toast('Forgot');
  expect(await home.nextSummary()).not.toMatch(/walnuts|Makefiles/);
  expect(home.threadRow(source).memory_mode).toBe('disabled');
});

test('a secret is scrubbed from the palette', async () => {
  await clearToasts();
  await home.remember('Staging is at postgres://app:Tr0ub4dor-horse-91@db.corp/app until March.');
  await code.run('Codex Memories: Scrub Secrets…');
  expect((await code.dialog()).text).not.toContain('Tr0ub4dor');
  await code.screenshot('scrub');
  await code.answer('Scrub');
  expect(await code.toast('Scrubbed')).toContain('Rotate the secret');
  expect(await home.nextSummary()).toContain('app:[REDACTED_SECRET]@db.corp');
});
