import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { homedir } from 'node:os';
import { type CancellationToken, EventEmitter, type LogOutputChannel } from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import { failureCode, type HostOptions, type Notifications, type Topic } from '../host/protocol/core.ts';
import { causeOf, Failure } from '../host/protocol/failure.ts';
import type { Message } from '../host/protocol/messages.ts';
import type { Method, Params, Result } from '../host/protocol/requests.ts';

export type Link = { kind: 'connecting' } | { kind: 'up' } | { kind: 'down'; reason: Message };

export interface HostTarget {
  /** Fit for a URI's authority, and different for each host. */
  id: string;
  /** Only a configured host has one. */
  name?: string;
  options: HostOptions;
}

export interface RequestOptions {
  token?: CancellationToken;
  onProgress?: (message: Message) => void;
}

/** One host, across restarts of its process. Once disposed it refuses every call, and drops late replies. */
export class HostConnection {
  link: Link = { kind: 'connecting' };
  /** The current project on this host, sent with each request. */
  cwd: string | undefined;

  readonly #linkChanged = new EventEmitter<void>();
  readonly #changed = new EventEmitter<readonly Topic[]>();
  readonly #noticed = new EventEmitter<Message>();
  readonly onDidChangeLink = this.#linkChanged.event;
  readonly onDidChange = this.#changed.event;
  readonly onNotice = this.#noticed.event;

  readonly #progress = new Map<string, RequestOptions['onProgress']>();
  #client: Promise<LanguageClient>;
  #stop = (): void => {};
  #retry: NodeJS.Timeout | undefined;
  #failures = 0;
  #disposed = false;

  constructor(
    readonly target: HostTarget,
    private readonly distFolder: string,
    private readonly log: LogOutputChannel,
  ) {
    this.#client = this.#start();
  }

  get id(): string {
    return this.target.id;
  }

  get name(): string | undefined {
    return this.target.name;
  }

  /** Throws nothing but a `Failure`. */
  async request<M extends Method>(
    method: M,
    params: Params<M>,
    { token, onProgress }: RequestOptions = {},
  ): Promise<Result<M>> {
    const progressToken = onProgress && randomUUID();
    if (progressToken) this.#progress.set(progressToken, onProgress);
    try {
      const client = await this.#client;
      this.#requireLink();
      const all = { cwd: this.cwd, progressToken, ...params };
      const result = await (token ? client.sendRequest(method, all, token) : client.sendRequest(method, all));
      this.#requireLink();
      return result as Result<M>;
    } catch (error) {
      this.#requireLink();
      const { code, data } = error as { code?: number; data?: Message };
      throw new Failure(
        code === failureCode && data ? data : { code: 'host-stopped', cause: causeOf(error) },
      );
    } finally {
      if (progressToken) this.#progress.delete(progressToken);
    }
  }

  reconnect(): void {
    this.#stop();
    this.#client = this.#start();
  }

  dispose(): void {
    this.#disposed = true;
    this.#stop();
    for (const emitter of [this.#linkChanged, this.#changed, this.#noticed]) emitter.dispose();
  }

  #requireLink(): void {
    if (this.#disposed) throw new Failure({ code: 'host-switched' });
    if (this.link.kind === 'down') throw new Failure(this.link.reason);
  }

  #start(): Promise<LanguageClient> {
    const child = spawn(process.execPath, [`${this.distFolder}/host.js`], {
      cwd: homedir(),
      env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
    });
    const lost = (code: unknown, signal: unknown): void => {
      this.link = { kind: 'down', reason: { code: 'host-stopped', cause: String(signal ?? code) } };
      this.#linkChanged.fire();
      this.#retry = setTimeout(() => this.reconnect(), Math.min(30_000, 500 * 2 ** this.#failures++));
    };
    child.once('exit', lost);
    this.#stop = () => {
      clearTimeout(this.#retry);
      child.off('exit', lost).stdin.end();
    };
    return import('vscode-languageclient/node').then(async ({ LanguageClient, CloseAction, ErrorAction }) => {
      const client = new LanguageClient('codexMemories', 'Codex Memories', () => Promise.resolve(child), {
        outputChannel: this.log,
        initializationOptions: this.target.options,
        errorHandler: {
          error: () => ({ action: ErrorAction.Continue, handled: true }),
          closed: () => ({ action: CloseAction.DoNotRestart, handled: true }),
        },
      });
      const on = <Name extends keyof Notifications>(
        name: Name,
        listener: (params: Notifications[Name]) => void,
      ): unknown => client.onNotification(name, listener);
      on('memories/changed', ({ topics }) => this.#changed.fire(topics));
      on('memories/notice', ({ message }) => this.#noticed.fire(message));
      on('memories/progress', ({ token, message }) => this.#progress.get(token)?.(message));
      await client.start();
      this.link = { kind: 'up' };
      this.#linkChanged.fire();
      return client;
    });
  }
}
