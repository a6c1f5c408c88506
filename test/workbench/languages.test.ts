import { join } from 'node:path';
import { expect, test } from 'vitest';
import { languages } from '../../host/protocol/wording/language.ts';
import { readBundle } from '../../scripts/l10n/bundles.ts';
import { makeHome } from '../support/index.ts';
import { openWorkbench } from '../support/workbench/index.ts';

const dates = { ja: /\d+月\d+日/, ko: /\d+월 \d+일/, 'zh-cn': /\d+月\d+日/ };

test.each(languages)(
  'the status bar, palette, views, dates, Overview and diagnostics follow VS Code into %s',
  async (language) => {
    const words = readBundle(language);
    const home = await makeHome({ trusted: true });
    await home.addThread('Three days old.', { idleHours: 72 });
    const code = await openWorkbench(home, { language });
    await expect.poll(() => code.status()).toContain(words['Memories: On']);

    await code.run(`Codex Memories: ${words['Show Overview']}`);
    await code.webview().getByRole('heading', { name: words['From threads to memories'] }).waitFor();
    expect(await code.webview().locator('body').innerText()).toMatch(dates[language]);
    const breaks = await code
      .webview()
      .locator('h1')
      .evaluate((text) => getComputedStyle(text).wordBreak);
    expect(breaks).toBe(language === 'ko' ? 'keep-all' : 'normal');
    const threads = await code.view(words['Threads']);
    expect(await threads.tooltip('Three days old')).toMatch(dates[language]);
    await code.screenshot(`language-${language}`);

    const file = join(home.project, '.codex', 'config.toml');
    home.write(file, '[memories]\n\n[memories]\n');
    await code.openFile(file);
    await code.page.locator('.monaco-editor .squiggly-error').first().waitFor();
    await code.run('View: Focus Problems');
    await code.page
      .getByText(words['This table is declared twice, so Codex cannot load the file.'])
      .first()
      .waitFor();
  },
  240_000,
);
