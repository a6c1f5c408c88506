import { AsyncResource } from 'node:async_hooks';
import type { Host } from '../core/host.ts';
import { journal } from '../journal/journal.ts';
import type { Topic } from '../protocol/core.ts';

/** Reapplies the journal after each change that may call for it. For a user who has only looked, it only listens. */
export function keepEnforced(host: Host): void {
  // Bound, so that the chores don't start inside the turn of the request that creates the journal.
  const startOnceNeeded = AsyncResource.bind((topic: Topic): void => {
    if (topic !== 'journal' || !journal(host).exists()) return;
    host.events.off('changed', startOnceNeeded);
    void import('./chores.ts').then(({ startChores }) => startChores(host));
  });
  host.events.on('changed', startOnceNeeded);
  startOnceNeeded('journal');
  void import('../curation/observe.ts').then(({ observeCodex }) => observeCodex(host));
}
