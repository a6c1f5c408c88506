import { openThreads } from '../codex/open-threads.ts';
import { confirmChoices, newChoice, writerLocksFolder } from '../codex/thread-mode.ts';
import { threadRows } from '../codex/thread-rows.ts';
import { type Host, perHost } from '../core/host.ts';
import { watcher } from '../core/watcher.ts';
import { choicesOf, recordContribute, recordUse } from '../journal/choices.ts';
import { reasonOf } from '../protocol/failure.ts';
import type { Message } from '../protocol/messages.ts';
import { maskValues } from '../secrets/mask-values.ts';

/** Codex takes a lock just after it has made the file. */
const settleMs = 100;

/** Stores the choices that a Codex was started with for each thread that it opens, `/new` and `/fork` included. */
class LaunchFollower {
  readonly #host: Host;
  /** Once stored, a choice is the user's to change or remove. */
  readonly #useStored = new Set<string>();
  readonly #told = new Set<string>();
  #timer: NodeJS.Timeout | undefined;

  constructor(host: Host) {
    this.#host = host;
    watcher(host).add(writerLocksFolder(host), 'threads', { depth: 1 });
    host.events.on('changed', (topic) => topic === 'threads' && this.#schedule());
    host.onClose(() => clearTimeout(this.#timer));
    this.#schedule();
  }

  #schedule(): void {
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      try {
        this.#storeChoices();
      } catch (error) {
        this.#tellOnce({ code: 'enforce-failed', because: maskValues(reasonOf(error)) });
      }
    }, settleMs).unref();
  }

  #storeChoices(): void {
    const { choices, problem } = openThreads(this.#host);
    if (problem) this.#tellOnce({ code: 'launch-not-followed', cause: problem });
    for (const [id, { use, contributes }] of choices) {
      if (use !== undefined) this.#storeUse(id, use);
      if (contributes !== undefined) this.#storeContribute(id, contributes);
    }
  }

  #storeUse(id: string, use: boolean): void {
    if (!this.#useStored.has(id) && !choicesOf(this.#host).use.has(id)) recordUse(this.#host, id, use);
    this.#useStored.add(id);
  }

  /** Only what Codex holds already: the flag does nothing to a thread that existed before. */
  #storeContribute(id: string, contributes: boolean): void {
    if (choicesOf(this.#host).contribute.has(id)) return;
    if (threadRows(this.#host).byId.get(id)?.mode !== (contributes ? 'enabled' : 'disabled')) return;
    recordContribute(this.#host, [[id, newChoice(contributes, 'user')]]);
    confirmChoices(this.#host, [id]);
  }

  #tellOnce(message: Message): void {
    if (!this.#told.has(message.code)) this.#host.events.emit('notice', message);
    this.#told.add(message.code);
  }
}

const follower = perHost((host) => new LaunchFollower(host));

/** Lasts as long as the host, whose watcher must be running. */
export function followLaunches(host: Host): void {
  follower(host);
}

/** For a host that starts while terminals of an earlier one are still open. */
export function followEarlierLaunches(host: Host): void {
  if (choicesOf(host).use.size > 0) follower(host);
}
