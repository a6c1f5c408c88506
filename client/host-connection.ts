import { randomUUID } from 'node:crypto';
import { homedir } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import {
  type CancellationToken,
  type Event,
  EventEmitter,
  type LogOutputChannel,
  type TerminalOptions,
} from 'vscode';
import type { Topic } from '../host/protocol/core.ts';
import { Failure, reasonOf } from '../host/protocol/failure.ts';
import { type Outcome, type Program, receiptRead } from '../host/protocol/hosts.ts';
import type { Message } from '../host/protocol/messages.ts';
import type { Method, Params, Result } from '../host/protocol/requests.ts';
import { interactive } from './command-line.ts';
import { HostLink, type Link } from './host-link.ts';
import { LinkLost } from './link-lost.ts';
import type { Session } from './session.ts';
import type { HostTarget } from './target.ts';

export type { HostTarget };

export interface RequestOptions {
  token?: CancellationToken;
  onProgress?: (message: Message) => void;
}

/** Its message may outlast a switch, so it says whose failure it is. */
export class HostFailure extends Failure {
  constructor(
    reason: Message,
    readonly host: HostConnection,
  ) {
    super(reason);
  }
}

/** One host, across restarts of its process. Once disposed it refuses every call, and drops late replies. */
export class HostConnection {
  /** The current project on this host, sent with each request. */
  cwd: string | undefined;

  readonly #changed = new EventEmitter<readonly Topic[]>();
  readonly #noticed = new EventEmitter<Message>();
  readonly onDidChange = this.#changed.event;
  readonly onNotice = this.#noticed.event;
  readonly onDidChangeLink: Event<void>;
  readonly onDidMove: Event<string>;

  readonly #progress = new Map<string, RequestOptions['onProgress']>();
  readonly #link: HostLink;
  #disposed = false;

  constructor(
    readonly target: HostTarget,
    distFolder: string,
    log: LogOutputChannel,
  ) {
    this.#link = new HostLink(
      target,
      distFolder,
      {
        'memories/changed': ({ topics }) => this.#changed.fire(topics),
        'memories/notice': ({ message }) => this.#noticed.fire(message),
        'memories/progress': ({ token, message }) => this.#progress.get(token)?.(message),
      },
      log,
    );
    this.onDidChangeLink = this.#link.onDidChange;
    this.onDidMove = this.#link.onDidMove;
  }

  get id(): string {
    return this.target.id;
  }

  get name(): string | undefined {
    return this.target.name;
  }

  get link(): Link {
    return this.#link.state;
  }

  /** Throws nothing but a `HostFailure`. If the link drops, a read fails at once, and a write waits to be read back. */
  async request<M extends Method>(
    method: M,
    params: Params<M>,
    { token, onProgress }: RequestOptions = {},
  ): Promise<Result<M>> {
    const progressToken = onProgress && randomUUID();
    if (progressToken) this.#progress.set(progressToken, onProgress);
    try {
      const session = await this.#link.session();
      // Activation needs none of the declarations.
      const { requests } = await import('../host/protocol/requests.ts');
      const all = { cwd: this.cwd, progressToken, ...params };
      const answer = requests[method].writes
        ? this.#write(session, method, all, token)
        : session.request(method, all, token);
      return (await answer) as Result<M>;
    } catch (error) {
      throw this.#failure(error);
    } finally {
      if (progressToken) this.#progress.delete(progressToken);
    }
  }

  /** Resolves when the link is up, and fails with the reason if it is down. */
  async ready(): Promise<void> {
    await this.#link.session().catch((error: unknown) => Promise.reject(this.#failure(error)));
  }

  /** What makes a terminal of this window run a program on the host. */
  async terminalOptions({ argv, env, cwd }: Program): Promise<TerminalOptions> {
    await this.ready();
    const { route } = this.target;
    // Restored after a reload, a terminal would run its program a second time.
    if (route.kind !== 'remote')
      return { shellPath: argv[0], shellArgs: argv.slice(1), env, cwd, isTransient: true };
    const staged = await this.request('memories/stageProgram', {
      argv: [...argv],
      env,
      cwd: cwd ?? this.cwd,
    });
    const [shellPath, ...shellArgs] = interactive(route.prefix, staged.argv);
    return { shellPath, shellArgs, cwd: homedir(), isTransient: true };
  }

  reconnect(): void {
    if (!this.#disposed) this.#link.restart();
  }

  dispose(): void {
    this.#disposed = true;
    for (const part of [this.#changed, this.#noticed, this.#link]) part.dispose();
  }

  #failure(error: unknown): HostFailure {
    const isDropped = this.#disposed && error instanceof LinkLost;
    return new HostFailure(isDropped ? { code: 'host-switched' } : reasonOf(error), this);
  }

  async #write(
    session: Session,
    method: Method,
    params: object,
    token?: CancellationToken,
  ): Promise<unknown> {
    const receipt = randomUUID();
    try {
      return await session.request(method, { ...params, receipt }, token);
    } catch (error) {
      if (!(error instanceof LinkLost)) throw error;
      this.#noticed.fire({ code: 'write-pending' });
      return this.#report(await this.#readBack(receipt));
    } finally {
      session.notify(receiptRead, { receipt });
    }
  }

  async #readBack(receipt: string): Promise<Outcome> {
    while (!this.#disposed) {
      try {
        const session = await this.#link.session();
        const outcome = (await session.request('memories/readBack', { receipt })) as Outcome;
        // One that says "not done" stays, to bar the write should the old link still deliver it.
        if (outcome.kind !== 'not-done') session.notify(receiptRead, { receipt });
        return outcome;
      } catch (error) {
        if (this.link.kind === 'up' && !(error instanceof LinkLost)) break;
        await (this.link.kind === 'down' && !this.#disposed ? this.#link.nextChange() : setImmediate());
      }
    }
    throw new Failure({ code: 'write-unconfirmed' });
  }

  #report(outcome: Outcome): unknown {
    switch (outcome.kind) {
      case 'done':
        this.#noticed.fire({ code: 'write-done' });
        return outcome.result;
      case 'failed':
        throw new Failure(outcome.reason);
      case 'not-done':
        throw new Failure({ code: 'write-not-done' });
      case 'interrupted':
        throw new Failure({ code: 'write-interrupted' });
    }
  }
}
