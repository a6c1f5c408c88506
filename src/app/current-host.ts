import { type Disposable, EventEmitter, type ExtensionContext, type LogOutputChannel } from 'vscode';
import { HostConnection, type HostTarget } from '../../client/host-connection.ts';
import { type Topic, topics } from '../../host/protocol/core.ts';
import { Failure } from '../../host/protocol/failure.ts';
import type { Message } from '../../host/protocol/messages.ts';

/** The one host that this window shows. Listeners subscribe here once, and outlive any connection. */
export class CurrentHost implements Disposable {
  readonly #changed = new EventEmitter<readonly Topic[]>();
  readonly #switched = new EventEmitter<HostConnection>();
  readonly #noticed = new EventEmitter<Message>();
  /** Also fires, with every topic, when the host, its link or its current project changes. */
  readonly onDidChange = this.#changed.event;
  readonly onDidSwitch = this.#switched.event;
  readonly onNotice = this.#noticed.event;
  #connection: HostConnection;

  constructor(
    target: HostTarget,
    private readonly context: ExtensionContext,
    private readonly log: LogOutputChannel,
  ) {
    this.#connection = this.#connect(target);
  }

  get connection(): HostConnection {
    return this.#connection;
  }

  /** For what names its host by id, such as a URI. */
  withId(id: string): HostConnection {
    if (id !== this.#connection.id) throw new Failure({ code: 'host-switched' });
    return this.#connection;
  }

  switchTo(target: HostTarget): void {
    this.#connection.dispose();
    this.#connection = this.#connect(target);
    this.#switched.fire(this.#connection);
    this.#changed.fire(topics);
  }

  setProject(cwd: string | undefined): void {
    if (cwd === this.#connection.cwd) return;
    this.#connection.cwd = cwd;
    this.#changed.fire(topics);
  }

  dispose(): void {
    this.#connection.dispose();
    for (const emitter of [this.#changed, this.#switched, this.#noticed]) emitter.dispose();
  }

  #connect(target: HostTarget): HostConnection {
    const connection = new HostConnection(target, this.context.asAbsolutePath('dist'), this.log);
    connection.onDidChangeLink(() => this.#changed.fire(topics));
    connection.onDidChange((changed) => this.#changed.fire(changed));
    connection.onNotice((message) => this.#noticed.fire(message));
    return connection;
  }
}
