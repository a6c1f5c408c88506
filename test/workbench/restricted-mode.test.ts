import { expect, test } from 'vitest';
import { makeHome } from '../support/index.ts';
import { openWorkbench } from '../support/workbench/index.ts';

test('the extension works in Restricted Mode, on the home that the settings name', async () => {
  const [home, other] = [await makeHome({ enabled: false }), await makeHome()];
  await other.remember('I prefer tabs.');
  const code = await openWorkbench(home, {
    trusted: false,
    settings: { 'codexMemories.codexHome': other.path },
  });

  await code.page.locator('.statusbar').getByText('Restricted Mode').waitFor();
  await expect.poll(() => code.status()).toMatch(/^Memories: On/);
  const folder = await code.view('Codex Memory Folder');
  await folder.maximize();
  await folder.click('memory_summary.md');
  await expect.poll(() => code.editorText()).toContain('I prefer tabs.');
});
