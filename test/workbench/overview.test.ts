import { expect, test } from 'vitest';
import { makeHome } from '../support/index.ts';
import { nodeWithSqlite } from '../support/remote/far-side.ts';
import { openWorkbench } from '../support/workbench/index.ts';

const title = '<img src=x onerror="document.body.remove()"> $(bug)';
const fact = 'Use <a href="command:workbench.action.closeWindow">tabs</a><script>alert(1)</script>';

test('the overview shows markup as text, stays put as it updates, and leads on by keyboard', async () => {
  const [home, other] = await Promise.all([makeHome({ store: 'v1' }), makeHome({ enabled: false })]);
  const marked = await home.addThread(fact, { name: title, idleHours: 8 });
  home.model.on('extraction', ({ threadId }) =>
    threadId === marked ? { recap: { title: 'On tabs', preferences: [fact] } } : undefined,
  );
  const [plain] = await home.remember('Deploy on Fridays.');
  const cite = (id: string, count: number) =>
    home.sql('memories', 'update stage1_outputs set usage_count = ? where thread_id = ?', count, id);
  cite(marked, 2);
  cite(plain, 1);
  const hosts = [{ name: 'other', command: ['env'], node: nodeWithSqlite(), codexHome: other.path }];
  const code = await openWorkbench(home, { settings: { 'codexMemories.hosts': hosts } });
  const modelRequests = home.model.requests.length;
  await (await code.view('Threads')).toolbar('Show Overview');
  const page = code.webview();
  const heading = () => page.getByRole('heading', { level: 1 }).innerText();
  const used = page.getByRole('region', { name: 'Most used' }).getByRole('listitem');
  const position = () =>
    page.locator('body').evaluate(() => ({
      focused: document.activeElement?.querySelector('.title')?.textContent,
      scrolled: window.scrollY,
    }));

  await expect.poll(heading).toBe('Codex remembers 2 of your 2 threads');
  expect(await used.first().innerText()).toContain(title);
  expect(await used.first().innerText()).toContain(fact);
  expect(await page.locator('body').locator('img, a, script').count()).toBe(0);
  const ranInline = await page.locator('body').evaluate(() => {
    const script = Object.assign(document.createElement('script'), { textContent: 'window.ran = true' });
    document.head.append(script);
    return 'ran' in window;
  });
  expect(ranInline).toBe(false);

  // The focused row changes its place, in each direction.
  await used.first().getByRole('button').focus();
  await page.locator('body').evaluate(() => window.scrollTo(0, 120));
  const before = await position();
  expect(before.focused).toBe(title);
  expect(before.scrolled).toBe(120);
  cite(plain, 5);
  await expect.poll(() => used.first().innerText()).toContain('used 5×');
  expect(await position()).toEqual(before);
  cite(marked, 9);
  await expect.poll(() => used.first().innerText()).toContain('used 9×');
  expect(await position()).toEqual(before);
  expect(home.model.requests).toHaveLength(modelRequests);

  await code.press('Enter');
  await expect
    .poll(() => code.page.locator('.sidebar .monaco-list-row.selected').allInnerTexts())
    .toEqual([expect.stringContaining('On tabs')]);

  await page.getByRole('button', { name: /^Errors: 0/ }).press('Enter');
  expect(await page.locator(':focus').innerText()).toBe('Findings');

  await home.addThread('Still talking.');
  await page.getByRole('button', { name: 'Waiting 1' }).press('Enter');
  const threads = await code.view('Threads');
  await expect.poll(async () => (await threads.rows()).join()).toContain('Still talking.');
  await expect.poll(async () => (await threads.rows()).join()).not.toContain('Fridays');

  await home.json('set', 'use_memories', 'false');
  await page.getByRole('button', { name: /^Use is off/ }).click();
  await code.toast('use_memories is now true');
  await expect.poll(() => page.getByRole('heading', { name: 'Use is off' }).count()).toBe(0);

  await code.run('Codex Memories: Connect to Host…');
  await code.pick('other');
  await expect.poll(() => code.status()).toMatch(/Off.*other/);
  expect((await code.tabs()).join()).not.toContain('Overview');
  await code.run('Codex Memories: Show Overview');
  await expect.poll(heading).toBe('Memories are off');
  expect(await used.count()).toBe(0);
  expect(await page.getByRole('button', { name: 'Update Now…' }).count()).toBe(0);
});
