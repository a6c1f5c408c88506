import { t } from '@vscode/l10n';
import { StatusBarAlignment, window } from 'vscode';
import type { Change } from '../../host/protocol/changes.ts';
import { newMemoriesLabel } from '../../host/protocol/wording/change-labels.ts';
import type { App } from '../app/app.ts';
import { coalesced } from '../app/coalesce.ts';

const shownMs = 15 * 60_000;

/** Says "3 new memories" in the status bar after a consolidation, until it is looked at or a while has passed. */
export class News {
  readonly #item = window.createStatusBarItem('news', StatusBarAlignment.Right, 99);
  /** The changes that were there at the last look; undefined before the first on this host. */
  #known: Set<string> | undefined;
  #timer: NodeJS.Timeout | undefined;

  constructor(private readonly app: App) {
    this.#item.name = t('New Codex Memories');
    this.#item.tooltip = t('Show what Codex has learned');
    const look = coalesced(() => this.#look());
    app.onChange(['journal'], () => void look());
    app.keep(
      this.#item,
      { dispose: () => clearTimeout(this.#timer) },
      app.hosts.onDidSwitch(() => {
        this.#known = undefined;
        this.dismiss();
      }),
    );
  }

  dismiss(): void {
    clearTimeout(this.#timer);
    this.#item.hide();
  }

  async #look(): Promise<void> {
    const { host } = this.app;
    // The History view reports a failure; this is only a hint.
    const history = await host.request('memories/history', {}).catch(() => undefined);
    if (!history || host !== this.app.host) return;
    const news = history.changes.find(
      ({ id, newMemories }) => newMemories > 0 && this.#known?.has(id) === false,
    );
    this.#known = new Set(history.changes.map(({ id }) => id));
    if (news) this.#show(news);
  }

  #show(change: Change): void {
    const label = newMemoriesLabel(change.newMemories);
    this.dismiss();
    this.#item.text = `$(sparkle) ${label}`;
    this.#item.accessibilityInformation = { label, role: 'button' };
    this.#item.command = {
      command: 'codexMemories.openChange',
      title: label,
      arguments: [{ host: this.app.host, change }],
    };
    this.#item.show();
    this.#timer = setTimeout(() => this.#item.hide(), shownMs);
  }
}
