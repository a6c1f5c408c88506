import { join } from 'node:path';
import { expect, test } from 'vitest';
import { makeHome } from '../support/index.ts';
import { openWorkbench } from '../support/workbench/index.ts';

test('a broken, untrusted config is mended with quick fixes, and its keys are explained and completed', async () => {
  const home = await makeHome();
  const file = join(home.project, '.codex', 'config.toml');
  home.write(
    file,
    '[memories]\nuse_memories = false\n\n[memories]\n# Keep recaps longer.\nmax_unused_days = 60\n',
  );
  const code = await openWorkbench(home, { settings: { 'files.autoSave': 'off' } });
  const { page } = code;
  await code.openFile(file);

  await page.locator('.monaco-editor .squiggly-warning').first().waitFor();
  await code.press('ControlOrMeta+.');
  await page.locator('.action-widget').getByText('Trust this project').waitFor();
  await code.press('Enter');
  await expect.poll(() => code.tabs()).toHaveLength(2);
  expect(home.read(home.configPath)).not.toContain('trust_level');
  await code.run('File: Save All');
  await expect.poll(() => code.status()).toMatch(/^Memories: Config Error/);
  await expect.poll(() => page.locator('.monaco-editor .squiggly-warning').count()).toBe(0);

  await code.openFile(file);
  await page.locator('.monaco-editor .squiggly-error').first().waitFor();
  await code.press('F8');
  await page.getByText('This table is declared twice').first().waitFor();
  await code.press('ControlOrMeta+.');
  await page.locator('.action-widget').getByText('Merge the two [memories] tables').waitFor();
  await code.screenshot('quick-fix');
  await code.press('Enter');
  await expect.poll(() => page.locator('.monaco-editor .squiggly-error').count()).toBe(0);
  await code.press('ControlOrMeta+s');
  await expect
    .poll(() => home.read(file))
    .toBe('[memories]\nuse_memories = false\n# Keep recaps longer.\nmax_unused_days = 60\n');
  await expect.poll(() => code.status()).toMatch(/^Memories: On/);

  await page.locator('.view-line', { hasText: 'max_unused_days' }).hover({ position: { x: 30, y: 8 } });
  await page.locator('.monaco-hover').getByText('In effect: 60 (this file)').waitFor();
  await code.screenshot('hover');

  await code.press('ControlOrMeta+End');
  await page.keyboard.type('gener');
  await code.press('Control+Space');
  await page.locator('.suggest-widget').getByText('generate_memories').first().waitFor();
  await code.press('Enter');
  await page.locator('.suggest-widget .monaco-list-row.focused', { hasText: 'true' }).waitFor();
  await code.screenshot('completion');
  await code.press('Enter');
  await expect.poll(() => code.editorText()).toMatch(/generate_memories\s=\strue/);
});
