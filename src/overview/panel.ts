import { setTimeout as sleep } from 'node:timers/promises';
import { t } from '@vscode/l10n';
import * as v from 'valibot';
import { commands, type Disposable, l10n, Uri, ViewColumn, type WebviewPanel, window } from 'vscode';
import type { HostConnection } from '../../client/host-connection.ts';
import { reasonOf } from '../../host/protocol/failure.ts';
import type { Overview } from '../../host/protocol/overview.ts';
import type { App } from '../app/app.ts';
import { coalesced } from '../app/coalesce.ts';
import { runFix } from '../health/fixes.ts';
import { showFailure } from '../ui/failures.ts';
import { findingKey } from './finding-key.ts';
import { type FromPage, fromPage, type ToPage } from './messages.ts';
import { shellOf } from './shell.ts';

/** The page shows the time, so it is redrawn at least this often. */
const tickMs = 60_000;
/** Codex keeps writing while it streams an answer. Resting for a multiple of each read leaves the host to others. */
const restPerRead = 3;
const longestRestMs = 1000;

/** The overview of one host. It closes when the window turns to another. */
export class OverviewPanel implements Disposable {
  readonly #panel: WebviewPanel;
  readonly #refresh = coalesced(() => this.#read());
  #state: 'loading' | 'ready' | 'closed' = 'loading';
  #overview: Overview | undefined;
  #checkingQuota = false;

  constructor(
    { context: { extensionUri }, hosts, log }: App,
    private readonly host: HostConnection,
  ) {
    const title = host.name ? t('Memories Overview: {host}', { host: host.name }) : t('Memories Overview');
    this.#panel = window.createWebviewPanel('codexMemories.overview', title, ViewColumn.Active, {
      enableScripts: true,
      enableForms: false,
      enableFindWidget: true,
      retainContextWhenHidden: true,
      localResourceRoots: ['dist', 'media'].map((folder) => Uri.joinPath(extensionUri, folder)),
    });
    const { webview } = this.#panel;
    const clock = setInterval(() => void this.#refresh(), tickMs);
    const listeners = [
      hosts.onDidSwitch(() => this.dispose()),
      hosts.onDidChange(() => this.#refresh()),
      this.#panel.onDidChangeViewState(() => this.#refresh()),
      webview.onDidReceiveMessage((message: unknown) =>
        this.#receive(v.parse(fromPage, message)).catch((error: unknown) => showFailure(error, log)),
      ),
    ];
    this.#panel.onDidDispose(() => {
      this.#state = 'closed';
      clearInterval(clock);
      for (const listener of listeners) listener.dispose();
    });
    this.#panel.iconPath = Uri.joinPath(extensionUri, 'media/icon.png');
    webview.html = shellOf(webview, extensionUri);
  }

  get isOpen(): boolean {
    return this.#state !== 'closed';
  }

  reveal(): void {
    this.#panel.reveal();
  }

  dispose(): void {
    this.#panel.dispose();
  }

  async #receive(message: FromPage): Promise<unknown> {
    const { host } = this;
    switch (message.kind) {
      case 'ready':
        this.#state = 'ready';
        this.#post({ kind: 'language', bundle: l10n.bundle ?? {} });
        return this.#refresh();
      case 'check-quota':
        return this.#checkQuota();
      case 'command':
        return commands.executeCommand(`codexMemories.${message.name}`, { host });
      case 'threads':
        return commands.executeCommand('codexMemories.showThreads', { ...message, host });
      case 'memories':
        return commands.executeCommand('codexMemories.showMemories', { ...message, host });
      case 'fix': {
        const finding = this.#overview?.diagnosis.findings.find((one) => findingKey(one) === message.finding);
        return finding?.fix && runFix(host, finding.fix);
      }
    }
  }

  /** The host keeps the answer for a while, so the refreshes that follow show it too. */
  async #checkQuota(): Promise<void> {
    if (this.#checkingQuota) return;
    this.#checkingQuota = true;
    this.#show();
    try {
      this.#overview = await this.host.request('memories/overview', { askCodex: true });
    } finally {
      this.#checkingQuota = false;
      this.#show();
    }
  }

  async #read(): Promise<void> {
    if (this.#state !== 'ready' || !this.#panel.visible) return;
    const started = Date.now();
    try {
      this.#overview = await this.host.request('memories/overview', {});
      this.#show();
    } catch (error) {
      this.#overview = undefined;
      this.#post({ kind: 'problem', reason: reasonOf(error) });
    }
    await sleep(Math.min((Date.now() - started) * restPerRead, longestRestMs));
  }

  #show(): void {
    const overview = this.#overview;
    if (overview)
      this.#post({
        kind: 'overview',
        overview,
        hostName: this.host.name,
        checkingQuota: this.#checkingQuota,
      });
  }

  #post(message: ToPage): void {
    if (this.#state === 'ready') void this.#panel.webview.postMessage(message);
  }
}
