import type { Locator } from 'playwright-core';
import { until } from '../../../scripts/lib/until.ts';
import { bestRow, textsOf, tidy, tooltipOf, topToBottom, type Name } from './screen.ts';

/** A view in a side bar or the panel. */
export class View {
  readonly pane;
  readonly #rows;
  readonly #menuItems;

  constructor(pane: Locator) {
    this.pane = pane;
    this.#rows = pane.locator('.monaco-list-rows > .monaco-list-row');
    this.#menuItems = pane.page().locator('.monaco-menu .action-menu-item .action-label');
  }

  /** The label and description of each row that is scrolled into view. */
  async rows() {
    const labels = await topToBottom(this.#rows.locator('.monaco-icon-label-container'));
    const names = await topToBottom(this.#rows.locator('.monaco-icon-name-container'));
    return labels.map((label, index) => tidy(label.replace(names[index] ?? '', '$& ')));
  }

  /** All that the view shows, its message and welcome text included. */
  async text() {
    return tidy(await this.pane.locator('.pane-body').innerText());
  }

  /** Collapses the views beside this one, since only rows that fit on screen can be read. */
  async maximize() {
    const own = await this.pane.locator('.pane-header .title').textContent();
    const expanded = this.pane.page().locator('.sidebar .pane-header.expanded:visible');
    const others = expanded.filter({ hasNot: this.pane.page().getByText(own ?? '', { exact: true }) });
    while ((await others.count()) > 0) await others.first().locator('.twisty-container').click();
    return this;
  }

  row(name: Name) {
    return bestRow(this.#rows, name);
  }

  async click(name: Name) {
    await (await this.#label(name)).click();
  }

  async expand(...path: Name[]) {
    for (const name of path) {
      const row = await this.row(name);
      if ((await row.getAttribute('aria-expanded')) === 'false')
        await row.locator('.monaco-tl-twistie').click();
    }
  }

  /** Clicks the row's checkbox. */
  async check(name: Name) {
    await (await this.row(name)).getByRole('checkbox').click();
  }

  async tooltip(name: Name) {
    return tooltipOf(await this.#label(name));
  }

  /** The items of a row's context menu. */
  async menu(name: Name) {
    await this.#openMenu(name);
    const items = await textsOf(this.#menuItems);
    await this.pane.page().keyboard.press('Escape');
    return items;
  }

  async choose(name: Name, item: Name) {
    await this.#onRow(async () => {
      await this.#openMenu(name);
      // A menu ignores clicks during its first moments, but never keys.
      await this.#menuItems.filter({ hasText: item }).first().hover();
      await this.pane.page().keyboard.press('Enter');
    });
  }

  /** The labels of a row's inline buttons. */
  async actions(name: Name) {
    const buttons = await this.#buttons(name);
    return buttons.evaluateAll((found) => found.map((button) => button.getAttribute('aria-label')));
  }

  async act(name: Name, action: Name) {
    await this.#onRow(async () => {
      const buttons = await this.#buttons(name);
      await buttons.and(this.pane.getByLabel(action)).first().click();
    });
  }

  /** Clicks a button in the view's title, which is the side bar's title when the view is alone there. */
  async toolbar(action: Name) {
    await this.pane.hover();
    const sideBarTitle = this.pane.page().locator('.sidebar .title-actions');
    const button = this.pane.locator('.pane-header').or(sideBarTitle).getByRole('button', { name: action });
    await button.and(this.pane.page().locator('.action-label:visible')).first().click();
  }

  /** An action that meets a refresh of the view is refused, and a user then does it again. */
  async #onRow(action: () => Promise<void>) {
    await action();
    const refusal = this.pane.page().locator('.notification-toast', { hasText: 'was just refreshing' });
    const refused = await refusal.waitFor({ timeout: 400 }).then(
      () => true,
      () => false,
    );
    if (refused) await action();
  }

  async #label(name: Name) {
    return (await this.row(name)).locator('.monaco-icon-name-container').first();
  }

  async #buttons(name: Name) {
    const row = await this.row(name);
    await row.hover();
    return row.locator('.actions .action-label');
  }

  async #openMenu(name: Name) {
    await (await this.#label(name)).click({ button: 'right' });
    await until('a context menu', async () => (await this.#menuItems.count()) > 0, 30_000);
  }
}
