import { say } from '../../host/protocol/messages.ts';
import type { Status } from '../../host/protocol/settings.ts';
import { type Actions, inform } from '../ui/dialogs.ts';

/** Says what the host read back after a change, and whatever stands in its way. */
export function report(sentence: string, { outcome = [] }: Status, actions?: Actions): void {
  inform([sentence, ...outcome.map(say)].join(' '), actions);
}
