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
  await expect.poll(() => code.editorText()).toContain(password);
  const fix = code.page.getByRole('menuitem', { name: 'Dismiss as a False Alarm' });
  // The panel fetches a row's quick fixes in the background, and an open menu is not updated.
  await expect
    .poll(async () => {
      await code.press('Escape');
      await problems.getByText('Fixture').click({ button: 'right' });
      await code.page.getByRole('menuitem').first().waitFor();
      return fix.count();
    })
    .toBe(1);
  await code.screenshot('secrets-quick-fix');
  await fix.hover();
  await code.press('Enter');
  await code.toast('Dismissed');
  await expect.poll(() => code.status()).toBe('Memories: On · 1 secret');
  await expect.poll(() => problems.innerText()).not.toContain('Fixture');

  await code.clickStatus();
  await code.pick('1 secret');
  await expect.poll(() => code.quickInput()).toContain('Dismissed as false alarms');
  await code.screenshot('secrets-list');
  await code.pick('Scrub All Secrets');
  expect((await code.dialog()).text).not.toContain(token);
  await code.answer('Scrub');
  await expect.poll(() => code.status()).toBe('Memories: On');
  expect(home.read('memory_summary.md')).toContain(`[REDACTED_SECRET]\n- Fixture: password = ${password}`);

  await code.run('Codex Memories: Show Secrets in Memories');
  await code.page.locator('.quick-input-list').getByText('Fixture').hover();
  await code.page.getByRole('button', { name: 'Report Again' }).click();
  await expect.poll(() => code.status()).toBe('Memories: On · 1 secret');
}, 240_000);
