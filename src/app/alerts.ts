import { type Disposable, EventEmitter } from 'vscode';
import type { CurrentHost } from './current-host.ts';

export interface Alert {
  severity: 'warning' | 'error';
  /** A few words, such as "2 secrets". */
  text: string;
  /** The command that deals with it. */
  command: string;
  /** It colours the status bar, which only harm that is going on deserves. */
  urgent?: boolean;
}

/** What features want the status bar to warn of. Alerts belong to the current host, and go with it. */
export class Alerts implements Disposable {
  readonly #bySource = new Map<string, Alert>();
  readonly #changed = new EventEmitter<void>();
  readonly onDidChange = this.#changed.event;

  constructor(hosts: CurrentHost) {
    hosts.onDidSwitch(() => this.#bySource.clear());
  }

  get all(): Alert[] {
    return [...this.#bySource.values()];
  }

  set(source: string, alert: Alert | undefined): void {
    if (alert) this.#bySource.set(source, alert);
    else this.#bySource.delete(source);
    this.#changed.fire();
  }

  dispose(): void {
    this.#changed.dispose();
  }
}
