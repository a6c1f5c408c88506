import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readBundle } from '../../scripts/l10n/bundles.ts';
import { makeHome } from '../support/index.ts';
import { openWorkbench } from '../support/workbench/index.ts';

const ja = readBundle('ja');

test('the status bar, palette, views, dates, Overview and diagnostics follow VS Code’s language', async () => {
  const home = await makeHome({ trusted: true });
  await home.addThread('Three days old.', { idleHours: 72 });
  const code = await openWorkbench(home, { language: 'ja' });
  await expect.poll(() => code.status()).toContain(ja['Memories: On']);

  await code.run(`Codex Memories: ${ja['Show Overview']}`);
  await code.webview().getByRole('heading', { name: ja['From threads to memories'] }).waitFor();
  expect(await code.webview().locator('body').innerText()).toMatch(/\d+月\d+日/);
  const threads = await code.view(ja['Threads']);
  expect(await threads.tooltip('Three days old')).toMatch(/\d+月\d+日/);
  await code.screenshot('japanese');

  const file = join(home.project, '.codex', 'config.toml');
  home.write(file, '[memories]\n\n[memories]\n');
  await code.openFile(file);
  await code.page.locator('.monaco-editor .squiggly-error').first().waitFor();
  await code.press('F8');
  await code.page
    .getByText(ja['This table is declared twice, so Codex cannot load the file.'])
    .first()
    .waitFor();
}, 240_000);
