import { basename, join } from 'node:path';
import type { Page } from 'playwright-core';
import { projectRoot } from '../../../scripts/lib/paths.ts';
import { until } from '../../../scripts/lib/until.ts';
import { addSettings } from '../../../scripts/tools/vscode-profile.ts';
import { bestRow, textsOf, tidy, tooltipOf, topToBottom, type Name } from './screen.ts';
import { View } from './view.ts';

export const themes = {
  dark: { id: 'Dark Modern', cssClass: 'vs-dark' },
  light: { id: 'Light Modern', cssClass: 'vs' },
  contrast: { id: 'Default High Contrast', cssClass: 'hc-black' },
};
export const resultsFolder = join(projectRoot, 'test-results');
const category = 'Codex Memories: ';

/** A VS Code window, operated as a person would. */
export class Workbench {
  readonly page;
  readonly profile;
  readonly statusItem;
  readonly #input;
  readonly #picks;

  constructor(page: Page, profile: string) {
    this.page = page;
    this.profile = profile;
    this.statusItem = page.locator('[id="codex-memories.codex-memories.status"]');
    this.#input = page.locator('.quick-input-widget .quick-input-box input');
    this.#picks = page.locator('.quick-input-list .monaco-list-row:visible');
  }

  /** Runs a palette command, as soon as the palette offers it. */
  async run(title: string) {
    await until(
      `the command "${title}"`,
      async () => {
        await this.#openPalette(`>${title}`);
        // An earlier command may yet take the focus, which closes the palette.
        return bestRow(this.#picks, title, 3000)
          .then((row) => row.click({ timeout: 10_000 }))
          .then(
            () => true,
            () => false,
          );
      },
      45_000,
    );
  }

  /** The palette's titles that start with `prefix`, without it. */
  async commands(prefix = category) {
    await this.#openPalette(`>${prefix}`);
    await this.#picks
      .filter({ has: this.page.locator('.highlight') })
      .or(this.#picks.getByText('No matching'))
      .first()
      .waitFor();
    const titles = await this.#wholeList('.quick-input-list-row:first-child .label-name');
    await this.press('Escape');
    return titles.filter((title) => title.startsWith(prefix)).map((title) => title.slice(prefix.length));
  }

  /** The text of every row of the open quick pick. */
  async picks() {
    await this.#picks.first().waitFor();
    return this.#wholeList('.label-name, .label-description');
  }

  async pick(name: Name) {
    await (await bestRow(this.#picks, name)).locator('.label-name').first().click();
  }

  /** The title, placeholder, message and visible rows of the quick pick or input box. */
  async quickInput() {
    await this.#input.waitFor();
    const placeholder = await this.#input.getAttribute('placeholder');
    return tidy(`${placeholder ?? ''} ${await this.page.locator('.quick-input-widget').innerText()}`);
  }

  /** Fills the input box or quick pick that a command opened, and accepts it unless `enter` is false. */
  async type(text: string, { enter = true } = {}) {
    await until(
      'an input box',
      async () => (await this.#input.isVisible()) && !(await this.#input.inputValue()).startsWith('>'),
      45_000,
    );
    await this.#input.fill(text);
    if (enter) await this.press('Enter');
  }

  press(key: string) {
    return this.page.keyboard.press(key);
  }

  async status() {
    return tidy(await this.statusItem.innerText());
  }

  statusTooltip() {
    return tooltipOf(this.statusItem);
  }

  clickStatus() {
    return this.statusItem.click();
  }

  toasts() {
    return textsOf(this.page.locator('.notification-toast .notification-list-item-message'));
  }

  async toast(name: Name, button?: string) {
    const toast = this.page.locator('.notification-toast').filter({ hasText: name }).first();
    const message = tidy(await toast.locator('.notification-list-item-message').innerText());
    if (button) await toast.getByRole('button', { name: button, exact: true }).click();
    return message;
  }

  async dialog() {
    const box = this.page.locator('.monaco-dialog-box');
    const text = tidy(await box.locator('.dialog-message-container').innerText());
    return { text, buttons: await textsOf(box.locator('.dialog-buttons .monaco-button')) };
  }

  async answer(button: Name) {
    const buttons = this.page.locator('.monaco-dialog-box .dialog-buttons > *');
    await buttons.filter({ hasText: button }).first().waitFor();
    const exact = buttons.getByText(button, { exact: true });
    await ((await exact.count()) > 0 ? exact : buttons.filter({ hasText: button })).first().click();
  }

  /** Brings the view of that name on screen. */
  async view(name: string) {
    const title = this.page.locator('.pane-header .title').getByText(name, { exact: true });
    const pane = this.page.locator('.pane.expanded:visible').filter({ has: title });
    if ((await pane.count()) === 0) await this.run(`Focus on ${name} View`);
    await pane.waitFor();
    return new View(pane);
  }

  async openFile(path: string) {
    await this.#openPalette(path);
    await this.pick(basename(path));
    await this.page
      .locator('.tab.active')
      .filter({ hasText: basename(path) })
      .waitFor();
  }

  tabs() {
    return textsOf(this.page.locator('.tabs-container .tab .label-name'));
  }

  /** Of a diff, the left side and then the right. */
  async editorText() {
    const editors = await this.page
      .locator('.editor-group-container.active .lines-content > .view-lines:visible')
      .all();
    const lines = await Promise.all(editors.map((editor) => topToBottom(editor.locator('.view-line'))));
    return lines.flat().join('\n');
  }

  async terminalText() {
    const lines = await topToBottom(this.page.locator('.xterm-rows:visible > div'));
    return lines
      .map((line) => line.trimEnd())
      .join('\n')
      .trimEnd();
  }

  webview() {
    return this.page.locator('iframe.webview:visible').last().contentFrame().frameLocator('#active-frame');
  }

  configure(settings: object) {
    addSettings(this.profile, settings);
  }

  async setTheme(theme: keyof typeof themes) {
    this.configure({ 'workbench.colorTheme': themes[theme].id });
    await this.page.locator(`.monaco-workbench.${themes[theme].cssClass}`).waitFor();
  }

  async screenshot(name: string) {
    const path = join(resultsFolder, `${name}.png`);
    await this.page.screenshot({ path });
    return path;
  }

  async #openPalette(text: string) {
    await until('the command palette', async () => {
      if (await this.#input.isVisible()) await this.press('Escape');
      await this.press('F1');
      return this.#input.fill(text, { timeout: 5000 }).then(
        () => true,
        () => false,
      );
    });
  }

  /** A list draws only the rows in view, so this pages through it. */
  async #wholeList(part: string) {
    const texts = new Map<number, string>();
    for (let idlePages = 0; idlePages < 3; idlePages++) {
      const rows = await this.#picks.evaluateAll(
        (found: HTMLElement[], selector) =>
          found.map((row) => ({
            index: Number(row.dataset.index),
            isLast: row.dataset.lastElement === 'true',
            text: Array.from(row.querySelectorAll<HTMLElement>(selector), (label) => label.innerText).join(
              ' ',
            ),
          })),
        part,
      );
      if (rows.some(({ index }) => !texts.has(index))) idlePages = 0;
      for (const { index, text } of rows) texts.set(index, tidy(text));
      if (rows.some(({ isLast }) => isLast)) break;
      await this.press('PageDown');
    }
    return [...texts].toSorted(([a], [b]) => a - b).map(([, text]) => text);
  }
}
