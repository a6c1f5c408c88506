import { expect, test } from 'vitest';
import { makeHome } from '../support/index.ts';
import { openWorkbench } from '../support/workbench/index.ts';

test('the walkthrough leads from off to a first remembered fact', async () => {
  const fact = 'Run the tests with pnpm.';
  const home = await makeHome({ enabled: 'unset' });
  const code = await openWorkbench(home);
  const step = (title: string) => code.page.locator('.getting-started-step', { hasText: title });
  const isDone = (title: string) => step(title).locator('.codicon.complete').isVisible();
  const open = (title: string) => step(title).locator('.step-title').click();
  const press = (title: string, name: string) =>
    step(title).getByRole('button', { name, exact: true }).click();

  await code.run('Codex Memories: Get Started');
  await step('Turn memories on').getByText('ChatGPT’s memory on the web is separate').waitFor();
  const ink = () =>
    code
      .webview()
      .locator('svg text')
      .first()
      .evaluate((text) => getComputedStyle(text).fill);
  await expect.poll(ink).toBe('rgb(204, 204, 204)');
  await code.screenshot('welcome-enable');
  expect(await step('Remember a first fact').locator('.monaco-button').count()).toBe(0);
  await press('Turn memories on', 'Enable Memories');
  await code.answer(/^Enable$/);
  await expect.poll(() => isDone('Turn memories on')).toBe(true);

  await code.setTheme('light');
  await open('Remember a first fact');
  await expect.poll(ink).toBe('rgb(59, 59, 59)');
  expect(await step('Remember a first fact').innerText()).toContain('must follow belong in AGENTS.md');
  await press('Remember a first fact', 'Remember…');
  await code.quickInput();
  await code.press('Escape');
  await code.screenshot('welcome-remember');
  expect(await isDone('Remember a first fact')).toBe(false);
  await press('Remember a first fact', 'Remember…');
  await code.type(fact);
  await expect.poll(() => isDone('Remember a first fact')).toBe(true);
  expect(await home.nextSummary()).toContain(fact);

  await code.setTheme('contrast');
  await open('See what Codex is given');
  await press('See what Codex is given', 'Show the Summary');
  await expect.poll(async () => (await code.editorText()).replaceAll('\u00a0', ' ')).toContain(fact);
  await code.screenshot('welcome-look');
  await code.run('View: Close Editor');

  await open('Choose what Codex learns from');
  await press('Choose what Codex learns from', 'Show Threads');
  await expect.poll(() => code.page.locator('.getting-started-step .codicon.complete').count()).toBe(4);
  await (await code.view('Memories')).row(fact);
  await code.screenshot('welcome-done');
}, 240_000);

test('with memories on and Codex missing, the first step is done, and the way to Codex’s path leads to its setting', async () => {
  const code = await openWorkbench(await makeHome(), { env: { PATH: '' } });
  await code.run('Codex Memories: Get Started');
  const first = code.page.locator('.getting-started-step', { hasText: 'Turn memories on' });
  await first.locator('.codicon.complete').waitFor();
  expect(await first.locator('.monaco-button').count()).toBe(0);

  await code.run("Codex Memories: Why Aren't Memories Working?");
  await code.pick('Codex not found');
  await code.answer('Open Settings');
  await code.page.locator('.settings-editor [data-key="codexMemories.codexPath"]').waitFor();
  await code.screenshot('settings');
});
