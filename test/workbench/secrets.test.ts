import { join } from 'node:path';
import { expect, test } from 'vitest';
import { makeHome } from '../support/index.ts';
import { Draw } from '../support/secrets/draw.ts';
import { openWorkbench } from '../support/workbench/index.ts';

test('a secret warns, shows masked, and is scrubbed; a false alarm is dismissed', async () => {
  const draw = new Draw('workbench');
  const [token, password] = [draw.fill('glpat-{A20}'), draw.fill('{Word}{D4}')];
  const home = await makeHome({ store: 'v1' });
  home.write('MEMORY.md', '# Task Group: shop\n\n- Ask ana@corp.test about /Users/ana/shop.\n');
  home.write(join(home.path, 'auth.json'), '{}');
  const code = await openWorkbench(home);
  await expect.poll(() => code.status()).toBe('Memories: On');

  home.write(
    'memory_summary.md',
    `v1\n\n- $(zap) **Push** [with](command:x) ${token}\n- Fixture: password = ${password}\n`,
  );
  await expect.poll(() => code.status()).toBe('Memories: On · 2 secrets');
  await code.run('View: Focus Problems');
  const problems = code.page.locator('.markers-panel');
  await expect
    .poll(() => problems.innerText())
    .toMatch(/\$\(zap\) \*\*Push\*\* \[with\].?\(command:x\) •{8}/);
  await code.run('Codex Memories: Review Before Sharing');
  await expect
    .poll(() => code.quickInput())
    .toMatch(/auth\.json[^]*\$.\(zap\)[^]*password = •{8}[^]*\/Users\/ana/);
  await code.screenshot('secrets-review');
  const screen = await code.page.locator('body').innerText();
  for (const secret of [token, password]) expect(screen).not.toContain(secret);

  await code.pick('Fixture');
  await expect.poll(() => code.page.locator('.statusbar').innerText()).toContain('2 new memories');
  await expect.poll(() => code.editorText()).toContain(password);
  await problems.getByText('Fixture').click();
  // The panel fetches the quick fixes of the selected row, and then marks it.
  await problems.locator('.monaco-list-row.focused .quickFix').waitFor({ state: 'attached' });
  // A change that leaves the findings as they are leaves the row its quick fixes.
  home.write('MEMORY.md', `${home.read('MEMORY.md')}- Ship on Mondays.\n`);
  await expect.poll(() => code.page.locator('.statusbar').innerText()).toContain('1 new memory');
  expect(await problems.locator('.monaco-list-row.focused .quickFix').count()).toBe(1);
  await problems.getByText('Fixture').click({ button: 'right' });
  const fix = code.page.locator('.monaco-menu').getByText('Dismiss as a False Alarm');
  await fix.waitFor();
  await code.screenshot('secrets-quick-fix');
  await fix.hover();
  await code.press('Enter');
  await code.toast('Dismissed');
  await expect.poll(() => code.status()).toBe('Memories: On · 1 secret');
  await expect.poll(() => problems.innerText()).not.toContain('Fixture');

  await code.clickStatus();
  await code.pick('1 secret');
  await expect.poll(() => code.quickInput()).toMatch(/Scrub All[^]*Fixture/);
  await code.screenshot('secrets-list');
  await code.pick('Scrub All Secrets');
  expect((await code.dialog()).text).not.toContain(token);
  await code.answer('Scrub');
  await expect.poll(() => code.status()).toBe('Memories: On');
  expect(home.read('memory_summary.md')).toContain(`[REDACTED_SECRET]\n- Fixture: password = ${password}`);

  await code.run('Codex Memories: Show Secrets in Memories');
  await code.page.locator('.quick-input-list').getByText('Fixture').hover();
  await code.page.locator('.quick-input-list [aria-label="Report Again"]').click();
  await expect.poll(() => code.status()).toBe('Memories: On · 1 secret');
}, 240_000);

test('a secret in a file’s name is masked in the folder and in search hits, and the file opens', async () => {
  const password = new Draw('names').fill('{Word}#{D4}');
  const slug = password.toLowerCase().replace('#', '_');
  const home = await makeHome({ store: 'v1' });
  home.write('MEMORY.md', `# Task Group: shop\n\n- password = ${password}\n`);
  home.write(
    `rollout_summaries/2026-05-04T01-15-09-uoHq-login_${slug}.md`,
    '# Login\n\n- The mirror syncs.\n',
  );
  const code = await openWorkbench(home);
  const screen = () => code.page.locator('body').innerText();

  const folder = await code.view('Codex Memory Folder');
  await folder.expand('rollout_summaries');
  expect(await folder.tooltip('login_')).toContain('login_••••••••.md');
  await code.run('Codex Memories: Search Memories');
  await expect.poll(() => code.quickInput()).toContain('Words to find');
  await code.page.keyboard.type('syncs');
  await expect.poll(() => code.quickInput()).toContain('login_••••••••.md:3');
  await code.screenshot('secrets-names');
  expect(await screen()).not.toContain(slug);

  await code.press('Escape');
  await folder.click('login_');
  await expect.poll(() => code.editorText()).toContain('The mirror syncs.');
}, 240_000);
