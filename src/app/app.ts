import { t } from '@vscode/l10n';
import { commands, type Disposable, type ExtensionContext, type LogOutputChannel, window } from 'vscode';
import type { HostConnection } from '../../client/host-connection.ts';
import type { Topic } from '../../host/protocol/core.ts';
import { initialTarget } from '../hosts/targets.ts';
import { inform } from '../ui/dialogs.ts';
import { showFailure } from '../ui/failures.ts';
import { Alerts } from './alerts.ts';
import { CurrentHost } from './current-host.ts';
import { LiveStatus } from './live-status.ts';
import type { Manifest } from './manifest.ts';

/** Gets the host that it acts on, then VS Code's arguments, whose types it declares for itself. */
type Command = (host: HostConnection, ...args: never[]) => unknown;

/** One for each command that a manifest declares, and no others. */
export type Commands<Declared extends Manifest> = Record<keyof Declared['commands'], Command>;

/** What the features share. It lives as long as the extension. */
export class App {
  readonly log: LogOutputChannel;
  readonly hosts: CurrentHost;
  readonly status: LiveStatus;
  readonly alerts: Alerts;

  constructor(readonly context: ExtensionContext) {
    this.log = window.createOutputChannel('Codex Memories', { log: true });
    this.hosts = new CurrentHost(initialTarget(), context, this.log);
    this.status = new LiveStatus(this.hosts, context.workspaceState);
    this.alerts = new Alerts(this.hosts);
    this.keep(this.hosts, this.status, this.alerts, this.log);
  }

  get host(): HostConnection {
    return this.hosts.connection;
  }

  keep(...disposables: Disposable[]): void {
    this.context.subscriptions.push(...disposables);
  }

  /** Calls `listener` when one of `topics` changes on the current host, or the host itself does. */
  onChange(topics: readonly Topic[], listener: () => void): void {
    this.keep(
      this.hosts.onDidChange((changed) => changed.some((topic) => topics.includes(topic)) && listener()),
    );
  }

  /**
   * Registers a feature's commands, whose code loads with the first of them to run. Each is bound to a host when it
   * starts: that of the row it was run on, else the current one. A dialog left open can't act on a later host.
   */
  commands<Declared extends Manifest>(
    manifest: Declared,
    load: () => Commands<Declared> | Promise<Commands<Declared>>,
  ): void {
    let loading: ReturnType<typeof load> | undefined;
    for (const [name, { menus }] of Object.entries(manifest.commands)) {
      const onRows = menus?.some(({ menu }) => menu === 'view/item/context');
      const run = async (...args: never[]): Promise<unknown> => {
        // While a view refreshes, VS Code passes nothing for the clicked row. Going on could act on another one.
        if (onRows && args.length > 0 && !args[0])
          return inform(t('The list was just refreshing. Try again.'));
        const subject = args[0] as { host?: HostConnection } | undefined;
        const host = subject?.host ?? this.host;
        try {
          const table = await (loading ??= load());
          return await table[name as keyof typeof table](host, ...args);
        } catch (error) {
          return showFailure(error, this.log);
        }
      };
      this.keep(commands.registerCommand(`codexMemories.${name}`, run));
    }
  }
}
