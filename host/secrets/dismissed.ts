import type { Host } from '../core/host.ts';
import { dismissalsOf } from '../journal/dismissals.ts';
import { isFailure } from '../protocol/failure.ts';

/**
 * `dismissalsOf` for looking at memories, which works without the journal: nothing is then dismissed, so more is
 * masked. A scrub must not go by it.
 */
export function readableDismissals(host: Host): (text: string) => boolean {
  try {
    return dismissalsOf(host);
  } catch (error) {
    if (isFailure(error, 'journal-newer', 'access-denied')) return () => false;
    throw error;
  }
}
