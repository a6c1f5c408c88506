import {
  accessSync,
  constants,
  type FSWatcher,
  readdirSync,
  realpathSync,
  unwatchFile,
  watch,
  watchFile,
} from 'node:fs';
import { basename, dirname, isAbsolute, join } from 'node:path';
import type { Topic } from '../protocol/core.ts';
import { errnoOf } from '../protocol/failure.ts';
import { canonical, identityOf, look, statOf, unlessUnreadable } from './files.ts';
import { type Host, perHost } from './host.ts';

interface Interest {
  path: string;
  /** How many levels of folders count, from `path` down; 0 for a single file. */
  depth: number;
  /** Names in those folders that are of no interest. */
  ignore?: (name: string) => boolean;
  /** It is written while it stays open. Only Linux reports that reliably, so elsewhere it is polled. */
  staysOpen?: boolean;
  onChange: () => void;
}

const pollMs = 150;
const blindRetryMs = 3000;

type Listener = Pick<Interest, 'onChange'> & { wants: (name: string) => boolean };

/**
 * Follows paths whether they exist yet or not. It watches folders only, because files get replaced:
 * a path's own folder or nearest readable ancestor, and the same for where a symlink leads.
 */
class Watcher {
  readonly #host: Host;
  readonly #interests = new Map<string, Interest>();
  readonly #watches = new Map<string, { watch: FSWatcher; identity: string }>();
  #listeners = new Map<string, Listener[]>();
  #started = false;
  /** Set while the system is out of watches. */
  #blind: NodeJS.Timeout | undefined;

  constructor(host: Host) {
    this.#host = host;
    host.onClose(() => {
      this.#started = false;
      clearTimeout(this.#blind);
      for (const { path, onChange } of this.#interests.values()) unwatchFile(path, onChange);
      for (const entry of this.#watches.values()) entry.watch.close();
    });
  }

  /** Whether silence means that nothing changed. A one-off command never starts watching. */
  get reliable(): boolean {
    return this.#started && !this.#blind;
  }

  start(): void {
    if (!this.#started) for (const interest of this.#interests.values()) poll(interest);
    this.#started = true;
    this.#arm();
  }

  /** Reports changes of `path` as `topic`; with a depth, also those inside it. */
  add(path: string, topic: Topic, options: Partial<Omit<Interest, 'path'>> = {}): void {
    const key = `${topic}:${options.depth ?? 0}:${path}`;
    if (this.#interests.has(key)) return;
    const interest = { path, depth: 0, onChange: () => this.#host.changed(topic), ...options };
    this.#interests.set(key, interest);
    if (!this.#started) return;
    this.#listen(interest);
    poll(interest);
  }

  #arm(): void {
    if (!this.#started) return;
    const before = { listeners: this.#listeners, watches: new Map(this.#watches) };
    this.#listeners = new Map();
    for (const interest of this.#interests.values()) this.#listen(interest);
    for (const [folder, entry] of this.#watches) {
      if (this.#listeners.has(folder)) continue;
      entry.watch.close();
      this.#watches.delete(folder);
    }
    // A watch that has just been closed may have had its last event still to come.
    for (const [folder, entry] of before.watches) {
      if (this.#watches.get(folder) !== entry) tell(before.listeners.get(folder) ?? []);
    }
  }

  #listen({ path, depth, ignore = () => false, onChange }: Interest): void {
    for (const target of new Set([path, canonical(path)])) {
      let step = target;
      while (dirname(step) !== step && !canWatch(dirname(step))) step = dirname(step);
      this.#listenIn(dirname(step), { wants: (name) => name === basename(step), onChange });
    }
    const descend = (folder: string, levels: number): void => {
      this.#listenIn(folder, { wants: (name) => !ignore(name), onChange });
      if (levels === 1) return;
      for (const entry of unlessUnreadable(() => readdirSync(folder, { withFileTypes: true })) ?? []) {
        if (entry.isDirectory() && !ignore(entry.name)) descend(join(folder, entry.name), levels - 1);
      }
    };
    if (depth > 0 && isFolder(path)) descend(path, depth);
  }

  #listenIn(folder: string, listener: Listener): void {
    const others = this.#listeners.get(folder);
    this.#listeners.set(folder, [...(others ?? []), listener]);
    if (others) return;
    try {
      const stats = statOf(folder);
      const known = this.#watches.get(folder);
      if (!stats || known?.identity === identityOf(stats)) return;
      known?.watch.close();
      // By its real name: on Windows, libuv aborts on an event under a short name such as RUNNER~1.
      const opened = watch(realpathSync.native(folder), (event, name) => this.#onEvent(folder, event, name));
      this.#watches.set(folder, { watch: opened, identity: identityOf(stats) });
      opened.on('error', () => {
        this.#watches.delete(folder);
        this.#onEvent(folder, 'rename', null);
      });
    } catch (error) {
      if (errnoOf(error) === 'ENOSPC' || errnoOf(error) === 'EMFILE')
        this.#blind ??= setTimeout(() => this.#catchUp(), blindRetryMs).unref();
    }
  }

  /** Anything may have changed unseen. While watches are still short, this comes round again. */
  #catchUp(): void {
    this.#blind = undefined;
    this.#arm();
    tell([...this.#interests.values()]);
  }

  #onEvent(folder: string, event: string, name: string | null): void {
    // A folder that is moved or deleted reports its own name, on Windows its whole path.
    const whole = name === null || isAbsolute(name) || (event === 'rename' && name === basename(folder));
    const concerned = (this.#listeners.get(folder) ?? []).filter((listener) => whole || listener.wants(name));
    if (concerned.length === 0) return;
    // What befalls a folder, such as a change of its permissions, concerns all that is followed in it.
    if (!whole && event === 'rename') concerned.push(...(this.#listeners.get(join(folder, name)) ?? []));
    if (whole || (event === 'rename' && this.#changesLayout(join(folder, name)))) this.#arm();
    tell(concerned);
  }

  #changesLayout(path: string): boolean {
    const isFollowed = [...this.#interests.values()].some((interest) => interest.path === path);
    return isFollowed || this.#watches.has(path) || isFolder(path);
  }
}

export const watcher = perHost((host) => new Watcher(host));

function tell(listeners: Pick<Interest, 'onChange'>[]): void {
  for (const onChange of new Set(listeners.map((listener) => listener.onChange))) onChange();
}

function poll({ path, staysOpen, onChange }: Interest): void {
  if (staysOpen && process.platform !== 'linux')
    watchFile(path, { interval: pollMs, persistent: false }, onChange);
}

function canWatch(path: string): boolean {
  if (!isFolder(path)) return false;
  try {
    accessSync(path, constants.R_OK);
    return true;
  } catch {
    return false;
  }
}

function isFolder(path: string): boolean {
  return look(path)?.isDirectory() ?? false;
}
