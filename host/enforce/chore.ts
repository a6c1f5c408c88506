import { AsyncResource } from 'node:async_hooks';
import type { Host } from '../core/host.ts';
import { reasonOf } from '../protocol/failure.ts';
import { maskValues } from '../secrets/mask-values.ts';

/** However often Codex writes, as it does while it streams an answer, a chore runs no more often than this. */
const gapMs = 2000;
const longestGapMs = 5 * 60_000;
/** A database in mid-rebuild fails once or twice. Only a failure that stays is worth a word. */
const failuresToReport = 3;

/** Background work that runs when asked, never beside itself, and says once that it keeps failing. */
export class Chore {
  readonly #host: Host;
  readonly #work: (signal: AbortSignal) => Promise<unknown>;
  readonly #closing = new AbortController();
  #timer: NodeJS.Timeout | undefined;
  #running: Promise<void> | undefined;
  #dueAt = Infinity;
  #restsUntil = 0;
  #failures = 0;

  constructor(host: Host, work: (signal: AbortSignal) => Promise<unknown>) {
    this.#host = host;
    this.#work = work;
    host.onClose(() => {
      this.#closing.abort();
      clearTimeout(this.#timer);
      return this.#running;
    });
  }

  /** Asks for a run at that time, or as soon as may be. */
  request(at = 0): void {
    if (at >= this.#dueAt) return;
    this.#dueAt = at;
    this.#schedule();
  }

  /** Bound, because a run that is asked for during a request's turn must not take that turn for its own. */
  readonly #start = AsyncResource.bind((): void => {
    this.#dueAt = Infinity;
    this.#running = this.#run().finally(() => {
      this.#running = undefined;
      this.#schedule();
    });
  });

  #schedule(): void {
    clearTimeout(this.#timer);
    if (this.#running || this.#dueAt === Infinity || this.#closing.signal.aborted) return;
    this.#timer = setTimeout(this.#start, Math.max(0, Math.max(this.#dueAt, this.#restsUntil) - Date.now()));
  }

  async #run(): Promise<void> {
    try {
      await this.#work(this.#closing.signal);
      this.#failures = 0;
    } catch (error) {
      if (++this.#failures === failuresToReport) {
        this.#host.events.emit('notice', { code: 'enforce-failed', because: maskValues(reasonOf(error)) });
      }
      this.#dueAt = 0;
    }
    this.#restsUntil = Date.now() + Math.min(gapMs * 2 ** this.#failures, longestGapMs);
  }
}
