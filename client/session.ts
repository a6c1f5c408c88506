import type { CancellationToken, Disposable } from 'vscode';
import { failureCode, type Notifications } from '../host/protocol/core.ts';
import { causeOf, Failure } from '../host/protocol/failure.ts';
import { heartbeat } from '../host/protocol/hosts.ts';
import type { Message } from '../host/protocol/messages.ts';
import type { Exit } from './diagnosis.ts';
import type { HostProcess } from './host-process.ts';

/** What a language client and a bare JSON-RPC connection have in common. */
export interface Channel {
  sendRequest(method: string, params: object, token?: CancellationToken): Promise<unknown>;
  sendNotification(method: string, params?: object): Promise<void>;
  onNotification(method: string, handler: (params: unknown) => void): Disposable;
}

export type Listeners = { [Name in keyof Notifications]: (params: Notifications[Name]) => void };

/** The link ended before the host answered. */
export class LinkLost extends Failure {}

const startPatienceMs = 40_000;
const silentBeatsUntilDown = 5;
/** JSON-RPC's codes for a message that could not be sent or answered, rather than one that was refused. */
const transportErrors = [-32099, -32098, -32097, -32096];
const requestCancelled = -32800;

/** One run of a host, from its launch to its end. */
export class Session {
  /** Resolves, with the reason, when it is over. */
  readonly ended: Promise<Message>;
  /** The machine and home that it serves. Unknown until the host has answered. */
  place: string | undefined;

  readonly #pending = new Set<(error: LinkLost) => void>();
  #announceEnd: (reason: Message) => void = () => {};
  #endedFor: Message | undefined;

  constructor(
    private readonly child: HostProcess,
    private readonly channel: Channel,
    explain: (exit: Exit, started: boolean) => Message,
  ) {
    this.ended = new Promise((resolve) => (this.#announceEnd = resolve));
    void child.exited.then((exit) => this.end(explain(exit, this.place !== undefined)));
  }

  async start(initialize: () => Promise<unknown>, listeners: Listeners, signal: AbortSignal): Promise<this> {
    const abandon = (): void => this.end({ code: 'host-stopped', cause: 'SIGTERM' });
    if (signal.aborted) abandon();
    signal.addEventListener('abort', abandon);
    for (const [name, listener] of Object.entries(listeners)) {
      this.channel.onNotification(name, (params) => this.#endedFor ?? listener(params as never));
    }
    const timer = setTimeout(() => this.end({ code: 'host-not-answering' }), startPatienceMs);
    try {
      this.place = ((await this.#answer(initialize)) as { place: string }).place;
      this.child.forgetOutput();
      return this;
    } catch (error) {
      this.end({ code: 'host-not-started', cause: causeOf(error) });
      throw error;
    } finally {
      clearTimeout(timer);
    }
  }

  /** Throws nothing but a `Failure`. */
  request(method: string, params: object, token?: CancellationToken): Promise<unknown> {
    return this.#answer(() =>
      token ? this.channel.sendRequest(method, params, token) : this.channel.sendRequest(method, params),
    );
  }

  notify(method: string, params: object = {}): void {
    this.#answer(() => this.channel.sendNotification(method, params)).catch(() => undefined);
  }

  /** Silence is counted in beats rather than by the clock, so that a pause on this side isn't blamed on the link. */
  keepHeartbeat(): void {
    let seen = 0;
    let silentBeats = 0;
    const timer = setInterval(() => {
      silentBeats = this.child.signsOfLife === seen ? silentBeats + 1 : 0;
      seen = this.child.signsOfLife;
      if (silentBeats < silentBeatsUntilDown) this.notify(heartbeat.method);
      else this.end({ code: 'link-silent' });
    }, heartbeat.everyMs);
    void this.ended.then(() => clearInterval(timer));
  }

  end(reason: Message): void {
    if (this.#endedFor) return;
    this.#endedFor = reason;
    this.child.stop();
    this.#announceEnd(reason);
    for (const reject of this.#pending) reject(new LinkLost(reason));
  }

  /** A broken transport settles nothing by itself: the end of the session follows, and knows why. */
  #answer(send: () => Promise<unknown>): Promise<unknown> {
    if (this.#endedFor) return Promise.reject(new LinkLost(this.#endedFor));
    return new Promise((resolve, reject) => {
      const fail = (error: unknown): void => {
        const failure = refusalOf(error);
        if (!failure) return this.child.stop();
        this.#pending.delete(reject);
        reject(failure);
      };
      this.#pending.add(reject);
      Promise.resolve()
        .then(send)
        .then((result) => this.#pending.delete(reject) && resolve(result), fail);
    });
  }
}

function refusalOf(error: unknown): Failure | undefined {
  const { code, data } = error as { code?: unknown; data?: Message };
  if (code === failureCode && data) return new Failure(data);
  if (code === requestCancelled) return new Failure({ code: 'cancelled' });
  const refused = typeof code === 'number' && code < 0 && !transportErrors.includes(code);
  return refused ? new Failure({ code: 'internal', cause: causeOf(error) }) : undefined;
}
