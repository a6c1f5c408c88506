import type { CancellationToken, LogOutputChannel } from 'vscode';
import {
  type ContentDecoder,
  createMessageConnection,
  type MessageConnection,
  StreamMessageReader,
  StreamMessageWriter,
} from 'vscode-jsonrpc/node';
import type { InitializeResult } from 'vscode-languageserver-protocol';
import { failureCode, type HostOptions, type Notifications } from '../host/protocol/core.ts';
import { causeOf, Failure } from '../host/protocol/failure.ts';
import { heartbeat } from '../host/protocol/hosts.ts';
import type { Message } from '../host/protocol/messages.ts';
import type { Exit } from './diagnosis.ts';
import type { HostProcess } from './host-process.ts';
import { LinkLost } from './link-lost.ts';

export type Listeners = { [Name in keyof Notifications]: (params: Notifications[Name]) => void };

/** What starting a session takes, on any route. */
export interface Launch {
  distFolder: string;
  options: HostOptions;
  listeners: Listeners;
  log: LogOutputChannel;
  /** Ends the session, also while it starts. */
  signal: AbortSignal;
}

/** `place` names the machine and home that the host serves. */
type Greeting = InitializeResult & { place: string };

const startPatienceMs = 40_000;
const silentBeatsUntilDown = 5;
/** JSON-RPC's codes for a message that could not be sent or answered, rather than one that was refused. */
const transportErrors = [-32099, -32098, -32097, -32096];
const requestCancelled = -32800;

/** One run of a host, from its launch to its end. */
export class Session {
  /** Resolves, with the reason, when it is over. */
  readonly ended: Promise<Message>;
  /** The host's answer to `initialize`. */
  greeting: Greeting | undefined;

  readonly #connection: MessageConnection;
  readonly #pending = new Set<(error: LinkLost) => void>();
  #announceEnd: (reason: Message) => void = () => {};
  #endedFor: Message | undefined;

  constructor(
    private readonly child: HostProcess,
    explain: (exit: Exit, started: boolean) => Message,
    contentDecoder?: ContentDecoder,
  ) {
    const reader = new StreamMessageReader(child.frames, { contentDecoder });
    reader.partialMessageTimeout = 0;
    // Noise inside a message may have cost an answer.
    reader.onError((error) => this.end({ code: 'link-lost', cause: error.name }));
    this.#connection = createMessageConnection(reader, new StreamMessageWriter(child.input));
    this.ended = new Promise((resolve) => (this.#announceEnd = resolve));
    void child.exited.then((exit) => this.end(explain(exit, this.greeting !== undefined)));
  }

  async start({ options, listeners, signal }: Launch): Promise<void> {
    for (const [name, listener] of Object.entries(listeners)) this.on(name, listener);
    this.#connection.listen();
    const abandon = (): void => this.end({ code: 'host-stopped', cause: 'SIGTERM' });
    if (signal.aborted) abandon();
    signal.addEventListener('abort', abandon);
    const timer = setTimeout(() => this.end({ code: 'host-not-answering' }), startPatienceMs);
    try {
      const params = { processId: null, rootUri: null, capabilities: {}, initializationOptions: options };
      this.greeting = (await this.request('initialize', params)) as Greeting;
      this.child.forgetOutput();
      this.notify('initialized');
    } catch (error) {
      this.end({ code: 'host-not-started', cause: causeOf(error) });
      throw error;
    } finally {
      clearTimeout(timer);
    }
  }

  on(method: string, listener: (params: never) => void): void {
    this.#connection.onNotification(method, (params: unknown) => {
      if (!this.#endedFor) listener(params as never);
    });
  }

  /** Throws nothing but a `Failure`. */
  request(method: string, params: object, token?: CancellationToken): Promise<unknown> {
    return this.#answer(() =>
      token
        ? this.#connection.sendRequest(method, params, token)
        : this.#connection.sendRequest(method, params),
    );
  }

  notify(method: string, params: object = {}): void {
    this.#answer(() => this.#connection.sendNotification(method, params)).catch(() => undefined);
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
    this.#connection.dispose();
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
