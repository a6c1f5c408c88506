import { t } from '@vscode/l10n';
import { type Thread, wantsToContribute } from '../../host/protocol/threads.ts';

export function onOff(value: boolean): string {
  return value ? t('On') : t('Off');
}

/** A choice that isn't in force yet never reads as if it were. */
function sayChoice(value: boolean, pending: boolean | undefined): string {
  if (!pending) return onOff(value);
  return value ? t('Pending: to be on') : t('Pending: to be off');
}

export function sayContribute(thread: Thread): string {
  return sayChoice(wantsToContribute(thread), thread.pending?.includes('contribute'));
}

export function sayUse(thread: Thread): string {
  return thread.use === undefined
    ? t('As it was started')
    : sayChoice(thread.use, thread.pending?.includes('use'));
}

/** Only what departs from the usual, in a word or two each. */
export function threadMarks(thread: Thread): string[] {
  const pending = thread.pending ?? [];
  return [
    !thread.contributes && !pending.includes('contribute') && t('excluded'),
    thread.use === false && !pending.includes('use') && t('use off'),
    pending.length > 0 && t('choice pending'),
  ].filter((mark) => mark !== false);
}
