const quietMs = 1000;
/** A collection takes 20 ms or more, which less growth than this doesn't repay. */
const worthwhileGrowth = 1.05;

/** Gives memory back to the system once the host has gone quiet. V8 would keep what its busiest moment needed. */
export class Rest {
  readonly #timer = setTimeout(() => void this.#release().catch(() => undefined), quietMs).unref();
  #restingSize = 0;

  postpone(): void {
    this.#timer.refresh();
  }

  /** The inspector, in this process and with no port, is the only way that needs no flag. Flags void cached code. */
  async #release(): Promise<void> {
    if (process.memoryUsage.rss() < this.#restingSize * worthwhileGrowth) return;
    const { Session } = await import('node:inspector/promises');
    const session = new Session();
    session.connect();
    await session.post('HeapProfiler.collectGarbage');
    // V8 holds a lock while it answers, which disconnecting takes too.
    setImmediate(() => session.disconnect());
    this.#restingSize = process.memoryUsage.rss();
  }
}
