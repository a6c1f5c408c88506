import { type FSWatcher, readdirSync, realpathSync, watch } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Topic } from '../protocol/core.ts';
import { errnoOf } from '../protocol/failure.ts';
import { identityOf, statOf } from './files.ts';
import { type Host, perHost } from './host.ts';

interface Interest {
  path: string;
  /** How many levels of folders count, from `path` down; 0 for a single file. */
  depth: number;
  /** Names in those folders that are of no interest. */
  ignore?: (name: string) => boolean;
  onChange: () => void;
}

type Listener = Pick<Interest, 'onChange'> & { wants: (name: string) => boolean };

/**
 * Follows paths whether they exist yet or not. It watches folders only, because files get replaced:
 * a path's own folder or nearest existing ancestor, and the same for where a symlink leads.
 */
class Watcher {
  readonly #host: Host;
  readonly #interests = new Map<string, Interest>();
  readonly #watches = new Map<string, { watch: FSWatcher; identity: string }>();
  #listeners = new Map<string, Listener[]>();
  #started = false;
  #blind = false;

  constructor(host: Host) {
    this.#host = host;
    host.onClose(() => {
      this.#started = false;
      for (const entry of this.#watches.values()) entry.watch.close();
    });
  }

  /** Whether silence means that nothing changed. A one-off command never starts watching. */
  get reliable(): boolean {
    return this.#started && !this.#blind;
  }

  start(): void {
    this.#started = true;
    this.#arm();
  }

  /** Reports changes of `path` as `topic`; with a depth, also those inside it. */
  add(path: string, topic: Topic, options: Partial<Omit<Interest, 'path'>> = {}): void {
    const key = `${topic}:${options.depth ?? 0}:${path}`;
    if (this.#interests.has(key)) return;
    const interest = { path, depth: 0, onChange: () => this.#host.changed(topic), ...options };
    this.#interests.set(key, interest);
    if (this.#started) this.#listen(interest);
  }

  #arm(): void {
    if (!this.#started) return;
    this.#listeners = new Map();
    for (const interest of this.#interests.values()) this.#listen(interest);
    for (const [folder, entry] of this.#watches) {
      if (this.#listeners.has(folder)) continue;
      entry.watch.close();
      this.#watches.delete(folder);
    }
  }

  #listen({ path, depth, ignore = () => false, onChange }: Interest): void {
    for (const target of new Set([path, unlessUnreadable(() => realpathSync.native(path)) ?? path])) {
      let step = target;
      while (dirname(step) !== step && !isFolder(dirname(step))) step = dirname(step);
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
      const opened = watch(folder, (event, name) => this.#onEvent(folder, event, name));
      this.#watches.set(folder, {
        watch: opened.on('error', () => this.#arm()),
        identity: identityOf(stats),
      });
    } catch (error) {
      // The system is out of watches: caches must look for themselves from now on.
      if (errnoOf(error) === 'ENOSPC' || errnoOf(error) === 'EMFILE') this.#blind = true;
    }
  }

  #onEvent(folder: string, event: string, name: string | null): void {
    // A folder that is moved or deleted reports its own name.
    const whole = name === null || (event === 'rename' && name === basename(folder));
    const concerned = (this.#listeners.get(folder) ?? []).filter((listener) => whole || listener.wants(name));
    if (concerned.length === 0) return;
    if (whole || (event === 'rename' && this.#changesLayout(join(folder, name)))) this.#arm();
    for (const onChange of new Set(concerned.map((listener) => listener.onChange))) onChange();
  }

  #changesLayout(path: string): boolean {
    const isFollowed = [...this.#interests.values()].some((interest) => interest.path === path);
    return isFollowed || this.#watches.has(path) || isFolder(path);
  }
}

export const watcher = perHost((host) => new Watcher(host));

function isFolder(path: string): boolean {
  return unlessUnreadable(() => statOf(path)?.isDirectory()) ?? false;
}

/** What can't be read can't be watched; whoever reads it reports why. */
function unlessUnreadable<T>(operation: () => T): T | undefined {
  try {
    return operation();
  } catch {
    return undefined;
  }
}
