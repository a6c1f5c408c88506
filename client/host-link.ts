import { setImmediate } from 'node:timers/promises';
import { EventEmitter, type LogOutputChannel } from 'vscode';
import { Failure, reasonOf } from '../host/protocol/failure.ts';
import { type Message, say } from '../host/protocol/messages.ts';
import { needsTheUser } from './diagnosis.ts';
import type { Listeners, Session } from './session.ts';
import type { HostTarget } from './target.ts';

export type Link = { kind: 'connecting' } | { kind: 'up' } | { kind: 'down'; reason: Message };

const firstRetryMs = 500;
const longestRetryMs = 30_000;
/** A session that ends sooner counts as a failure, so that a host which crashes at once is not restarted at once. */
const stableMs = 30_000;

/** Keeps a session running: starts one, and another with backoff when it ends. */
export class HostLink {
  state: Link = { kind: 'connecting' };

  readonly #changed = new EventEmitter<void>();
  readonly #moved = new EventEmitter<string>();
  readonly onDidChange = this.#changed.event;
  /** The route now leads to another machine or home. The link stays down, since that is another host. */
  readonly onDidMove = this.#moved.event;

  readonly #waiting = new Set<() => void>();
  #session: Session | undefined;
  #place: string | undefined;
  #attempt = new AbortController();
  #retry: NodeJS.Timeout | undefined;
  #failures = 0;

  constructor(
    private readonly target: HostTarget,
    private readonly distFolder: string,
    private readonly listeners: Listeners,
    private readonly log: LogOutputChannel,
  ) {
    void this.#run();
  }

  /** Waits only while connecting. */
  async session(): Promise<Session> {
    while (this.state.kind === 'connecting') await this.nextChange();
    if (this.state.kind === 'up' && this.#session) return this.#session;
    throw new Failure(this.state.kind === 'down' ? this.state.reason : { code: 'host-switched' });
  }

  nextChange(): Promise<void> {
    return new Promise((resolve) => this.#waiting.add(resolve));
  }

  restart(): void {
    this.#failures = 0;
    void this.#run();
    this.#set({ kind: 'connecting' });
  }

  dispose(): void {
    this.#stop();
    for (const emitter of [this.#changed, this.#moved]) emitter.dispose();
    this.#set({ kind: 'down', reason: { code: 'host-switched' } });
  }

  async #run(): Promise<void> {
    this.#stop();
    const { signal } = (this.#attempt = new AbortController());
    const reason = await this.#serve(signal).catch(reasonOf);
    if (signal.aborted) return;
    if (!needsTheUser(reason)) {
      const delay = Math.min(longestRetryMs, firstRetryMs * 2 ** this.#failures++);
      this.#retry = setTimeout(() => void this.#run(), delay);
    }
    if (this.state.kind === 'down' && say(this.state.reason) === say(reason)) return;
    this.log.error(say(reason));
    this.#set({ kind: 'down', reason });
  }

  /** Gives the reason for which the session ended. */
  async #serve(signal: AbortSignal): Promise<Message> {
    const session = await this.#start(signal);
    if (signal.aborted) return session.ended;
    const place = session.greeting?.place;
    this.#place ??= place;
    if (this.target.name !== undefined && place && place !== this.#place) {
      this.#moved.fire(place);
      session.end({ code: 'host-switched' });
      return session.ended;
    }
    this.#session = session;
    this.#set({ kind: 'up' });
    const since = performance.now();
    const reason = await session.ended;
    if (performance.now() - since > stableMs) this.#failures = 0;
    return reason;
  }

  async #start(signal: AbortSignal): Promise<Session> {
    // Loading and spawning block, and must not lengthen the extension's activation.
    await setImmediate();
    signal.throwIfAborted();
    const { route, options } = this.target;
    const launch = { distFolder: this.distFolder, options, listeners: this.listeners, log: this.log, signal };
    switch (route.kind) {
      case 'local':
        return (await import('./local-session.ts')).startLocal(launch);
      case 'remote':
        return (await import('./remote-session.ts')).startRemote(route.prefix, route.node, launch);
      case 'invalid':
        throw new Failure(route.reason);
    }
  }

  #stop(): void {
    clearTimeout(this.#retry);
    this.#attempt.abort();
  }

  #set(state: Link): void {
    this.state = state;
    for (const wake of this.#waiting) wake();
    this.#waiting.clear();
    this.#changed.fire();
  }
}
