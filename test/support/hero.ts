// `npm run hero` takes the README's picture: the demo, in the packaged extension.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { makeDemo } from '../../scripts/demo/demo.ts';
import { projectRoot } from '../../scripts/lib/paths.ts';
import type { Sandbox } from '../../scripts/sandbox/sandbox.ts';
import { startWorkbench } from './workbench/open.ts';

const path = join(projectRoot, 'docs', 'images', 'hero.png');
const maxBytes = 250_000;

async function drag(page: Page, from: [number, number], to: [number, number]) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 4 });
  await page.mouse.up();
}

async function photograph(home: Sandbox) {
  const code = await startWorkbench(home, { settings: { 'workbench.layoutControl.enabled': false } });
  const { page } = code;
  await page.setViewportSize({ width: 1440, height: 940 });
  await code.statusItem.waitFor();
  const memories = await code.view('Memories');
  const sideBar = (await page.locator('.part.sidebar').boundingBox())!;
  await drag(page, [sideBar.x + sideBar.width, 500], [520, 500]);
  const upper = (await memories.pane.boundingBox())!;
  await drag(page, [200, upper.y + upper.height], [200, 490]);

  await memories.click('General');
  await memories.expand('Reusable knowledge');
  await (await code.view('Threads')).row('Show cancelled sailings');
  await code.run('Codex Memories: Show Overview');
  await code.webview().getByRole('heading', { level: 1 }).click();
  await page.mouse.move(1000, 2);
  // Lets the scroll bars fade.
  await page.waitForTimeout(3000);

  const shown = (await page.locator('body').innerText()) + (await code.webview().locator('body').innerText());
  if (shown.includes(home.root)) throw new Error('The picture would show a path of this machine.');
  await page.screenshot({ path });
  if (statSync(path).size >= maxBytes) throw new Error(`The picture must stay under ${maxBytes} bytes.`);
}

void makeDemo().then((home) => photograph(home).finally(() => home.dispose()));
