import type { Host } from '../core/host.ts';

/** A write that is still waiting for a lock by then is called off. */
const graceMs = 5000;
const deadlineMs = 30_000;

/** Ends the process, though not in the middle of a write. */
export class Shutdown {
  readonly #writes = new Map<Promise<unknown>, AbortController>();
  #host: Host | undefined;
  #begun = false;

  closes(host: Host): void {
    this.#host = host;
  }

  waitsFor<T>(write: Promise<T>, cancellation: AbortController): Promise<T> {
    this.#writes.set(write, cancellation);
    return write.finally(() => this.#writes.delete(write));
  }

  begin(exitCode = 0): void {
    if (this.#begun) return;
    this.#begun = true;
    setTimeout(() => this.#writes.forEach((cancellation) => cancellation.abort()), graceMs);
    setTimeout(() => process.exit(1), deadlineMs);
    void this.#finish().finally(() => process.exit(exitCode));
  }

  async #finish(): Promise<void> {
    while (this.#writes.size > 0) await Promise.allSettled(this.#writes.keys());
    await this.#host?.close();
  }
}
