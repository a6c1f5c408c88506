import type { Host } from '../core/host.ts';
import { tombstones } from '../journal/tombstones.ts';
import type { Change } from '../protocol/changes.ts';
import { followEarlierLaunches } from '../terminal/follow.ts';
import { newsOf, reconcile, type Reconciliation } from '../threads/reconcile.ts';
import { Chore } from './chore.ts';
import { Retries } from './retries.ts';

export function startChores(host: Host, onDone?: (done: Reconciliation) => void): void {
  const retries = new Retries(host);
  const choices = new Chore(host, async () => {
    const done = await reconcile(host, { isWorthTrying: retries.nextPass() }).catch((error: unknown) => {
      // That was no refusal. The chore waits by itself after a failure, and reports one that stays.
      retries.clear();
      throw error;
    });
    for (const news of newsOf(done)) host.events.emit('notice', news);
    onDone?.(done);
    choices.request(retries.nextDueAt);
  });
  const forgotten = new Chore(host, (signal) => keepForgotten(host, signal));
  host.events.on('changed', (topic) => {
    if (topic === 'store') forgotten.request();
    if (topic === 'threads' || topic === 'journal' || topic === 'config') choices.request();
  });
  choices.request();
  forgotten.request();
  new Chore(host, async () => followEarlierLaunches(host)).request();
}

/** Removes forgotten lines that have come back. The code for that loads only once something is forgotten. */
export async function keepForgotten(host: Host, signal: AbortSignal): Promise<Change | undefined> {
  if (tombstones(host).length === 0) return undefined;
  const { removeReturned } = await import('../curation/returned.ts');
  return removeReturned({ host, cwd: host.cwd, signal, progress: () => undefined });
}
