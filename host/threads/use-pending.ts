import type { ThreadRow } from '../codex/thread-rows.ts';
import type { Host } from '../core/host.ts';
import type { UseChoice } from '../journal/choices.ts';

/** Whether a thread's stored Use is not in force yet. Until its log says otherwise, it isn't. */
export function isUsePending(_host: Host, row: ThreadRow, _choice: UseChoice): boolean {
  return !row.empty;
}
