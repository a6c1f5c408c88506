import { AsyncResource } from 'node:async_hooks';
import { EventEmitter } from 'node:events';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import type { HostOptions, Topic } from '../protocol/core.ts';
import { causeOf } from '../protocol/failure.ts';
import type { Message } from '../protocol/messages.ts';

interface HostEvents {
  changed: [Topic];
  notice: [Message];
}

/** One Codex home as one process serves it. It owns all state, so a test can make its own. */
export class Host {
  readonly home: string;
  readonly cwd: string;
  readonly codexPath: string | undefined;
  readonly officialExtension: string | undefined;
  readonly events = new EventEmitter<HostEvents>().setMaxListeners(0);

  readonly #revisions = new Map<Topic, number>();
  // Listeners must not inherit the turn of whoever caused the change.
  readonly #announce = AsyncResource.bind((topic: Topic) => {
    for (const listener of this.events.rawListeners('changed')) {
      try {
        listener(topic);
      } catch (error) {
        // A listener that trips over a fault must neither end the host nor keep the news from the others.
        console.error(causeOf(error));
      }
    }
  });
  readonly #cleanups: (() => void | Promise<void>)[] = [];

  constructor(
    options: HostOptions,
    readonly env: NodeJS.ProcessEnv = process.env,
  ) {
    this.home = absolute(options.home || env['CODEX_HOME'] || '~/.codex');
    this.cwd = absolute(options.cwd || '.');
    this.codexPath = options.codexPath ? expandTilde(options.codexPath) : undefined;
    this.officialExtension = options.officialExtension;
  }

  /** Records a change, ours or one that the watcher saw. */
  changed(topic: Topic): void {
    this.#revisions.set(topic, this.revision(topic) + 1);
    this.#announce(topic);
  }

  /** Grows with each change, so that a cache can tell that it is stale. */
  revision(topic: Topic): number {
    return this.#revisions.get(topic) ?? 0;
  }

  onClose(cleanup: () => void | Promise<void>): void {
    this.#cleanups.push(cleanup);
  }

  async close(): Promise<void> {
    this.events.removeAllListeners();
    for (const cleanup of this.#cleanups.splice(0).toReversed()) await cleanup();
  }
}

/** State of which each host has one, made on first use: `const cache = perHost(() => new Map())`. */
export function perHost<T>(create: (host: Host) => T): (host: Host) => T {
  const instances = new WeakMap<Host, T>();
  return (host) => {
    const instance = instances.get(host) ?? create(host);
    instances.set(host, instance);
    return instance;
  };
}

/** Settings reach us without passing a shell, so a leading `~` is still there. */
export function expandTilde(path: string): string {
  return /^~(?:$|[/\\])/.test(path) ? join(homedir(), path.slice(1)) : path;
}

function absolute(path: string): string {
  return resolve(expandTilde(path));
}
