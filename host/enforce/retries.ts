import { hasWriterLock, writerLocksFolder } from '../codex/thread-mode.ts';
import { threadRows } from '../codex/thread-rows.ts';
import type { Host } from '../core/host.ts';
import { watcher } from '../core/watcher.ts';

const firstWaitMs = 15_000;
const longestWaitMs = 15 * 60_000;

interface Attempt {
  /** What the refusal depended on. When that changes, the choice is tried again at once. */
  circumstances: string;
  wait: number;
  dueAt: number;
}

/** Spaces out the attempts at choices that Codex refuses, since each one starts a Codex. */
export class Retries {
  readonly #host: Host;
  #attempts = new Map<string, Attempt>();

  constructor(host: Host) {
    this.#host = host;
  }

  /** Begins a pass. Choices that it doesn't ask about are forgotten. */
  nextPass(): (threadId: string) => boolean {
    const earlier = this.#attempts;
    const attempts = (this.#attempts = new Map());
    const { byId, database } = threadRows(this.#host);
    return (threadId) => {
      const row = byId.get(threadId);
      if (!row || row.archived) return false;
      watcher(this.#host).add(writerLocksFolder(this.#host), 'threads', { depth: 1 });
      const circumstances = `${database}:${hasWriterLock(this.#host, threadId)}`;
      const last = earlier.get(threadId);
      const isSame = last?.circumstances === circumstances;
      const isDue = !isSame || last.dueAt <= Date.now();
      const wait = isSame ? Math.min(2 * last.wait, longestWaitMs) : firstWaitMs;
      attempts.set(threadId, isDue ? { circumstances, wait, dueAt: Date.now() + wait } : last);
      return isDue;
    };
  }

  clear(): void {
    this.#attempts.clear();
  }

  /** `Infinity` if nothing waits. A killed Codex frees its thread without any change on disk. */
  get nextDueAt(): number {
    return [...this.#attempts.values()].reduce((first, { dueAt }) => Math.min(first, dueAt), Infinity);
  }
}
