import { t } from '@vscode/l10n';
import type { ChoiceOrigin, FailureCause, Thread, ThreadState } from '../threads.ts';
import { clockTime } from './time.ts';

const hour = 3_600_000;

export function stateLabel(state: ThreadState): string {
  const labels: Record<ThreadState, () => string> = {
    remembered: () => t('Remembered'),
    extracted: () => t('Extracted'),
    running: () => t('Being extracted'),
    queued: () => t('Queued'),
    active: () => t('Active'),
    failed: () => t('Failed'),
    'nothing-found': () => t('Nothing to keep'),
    expired: () => t('Expired'),
    excluded: () => t('Excluded'),
    'external-context': () => t('External context'),
    'too-old': () => t('Too old'),
    archived: () => t('Archived'),
    'not-interactive': () => t('Not interactive'),
    empty: () => t('Empty'),
  };
  return labels[state]();
}

/** Why a thread is or is not remembered, and what comes next. */
export function stateSentence(thread: Thread, now = Date.now()): string {
  if (thread.pending?.includes('contribute')) return pendingSentence(thread);
  switch (thread.state) {
    case 'remembered':
    case 'extracted':
      return [recapSentence(thread, now), nextExtraction(thread, now)].filter(Boolean).join(' ');
    case 'running':
      return t('Codex has been extracting it since {time}.', {
        time: clockTime(thread.startedAt ?? now, now),
      });
    case 'queued':
    case 'active':
    case 'failed':
      return nextExtraction(thread, now);
    case 'excluded':
      return [exclusionSentence(thread.excludedBy), leavingSentence(thread, now)].filter(Boolean).join(' ');
    case 'external-context':
      return [t('Left out, because it used web search or an MCP tool.'), leavingSentence(thread, now)]
        .filter(Boolean)
        .join(' ');
    case 'nothing-found':
      return t('Codex read it and found nothing to keep.');
    case 'expired':
      return t('Whatever Codex kept of it went unused for too long and was dropped.');
    case 'too-old':
      return t('Past the age limit: Codex reads it only if you continue it.');
    case 'archived':
      return t('Codex does not read archived threads.');
    case 'not-interactive':
      return t('Codex reads only threads held in a terminal, an editor or its app.');
    case 'empty':
      return t('It has no message yet.');
  }
}

/** What a change of Contribute did, for the thread as it was read back. */
export function contributionOutcome(thread: Thread, now = Date.now()): string {
  const { title } = thread;
  if (thread.pending?.includes('contribute')) {
    return `${t('The choice for “{title}” is kept.', { title })} ${pendingSentence(thread)}`;
  }
  if (thread.contributes) return t('“{title}” contributes to memories.', { title });
  return [t('“{title}” no longer contributes to memories.', { title }), leavingSentence(thread, now)]
    .filter(Boolean)
    .join(' ');
}

/** The end of a sentence such as "Failed for good: …". */
export function failureCause(cause: FailureCause): string {
  const causes: Record<FailureCause, () => string> = {
    'too-long': () => t('the thread is too long for the model'),
    quota: () => t('a usage or rate limit was reached'),
    capacity: () => t('the model’s provider was overloaded or down'),
    'sign-in': () => t('the model’s provider refused the sign-in'),
    model: () => t('the provider does not offer the extraction model'),
    connection: () => t('the connection to the model broke'),
    'bad-answer': () => t('the model’s answer was not in the form that Codex asked for'),
    'log-unreadable': () => t('the thread’s log is missing or unreadable'),
    unknown: () => t('Codex met an error'),
  };
  return causes[cause]();
}

function pendingSentence({ contributes }: Thread): string {
  return contributes
    ? t(
        'It will be excluded as soon as Codex allows. Codex refuses while a thread is archived, open elsewhere or without a message.',
      )
    : t(
        'It will contribute as soon as Codex allows. Codex refuses while a thread is archived, open elsewhere or without a message.',
      );
}

function recapSentence({ state, consolidationAt }: Thread, now: number): string {
  if (consolidationAt === undefined) {
    return state === 'remembered'
      ? t('Remembered: its recap is in the memories.')
      : t('It has a recap, but Codex’s limit on recaps is filled by others that are used more or are newer.');
  }
  return consolidationAt > now
    ? t('Its latest recap joins the memories with your first message after {time}.', {
        time: clockTime(consolidationAt, now),
      })
    : t('Its latest recap joins the memories the next time you send a message.');
}

function leavingSentence({ consolidationAt }: Thread, now: number): string {
  if (consolidationAt === undefined) return '';
  return consolidationAt > now
    ? t('Its memories go with your first message after {time}; forget the thread to remove them now.', {
        time: clockTime(consolidationAt, now),
      })
    : t('Its memories go the next time you send a message; forget the thread to remove them now.');
}

/** Empty if Codex has no reason to extract it again. */
function nextExtraction(
  { failure, eligibleAt, queuePosition, perTurn, updatedAt }: Thread,
  now: number,
): string {
  if (failure) {
    const cause = failureCause(failure.cause);
    if (failure.final) return t('Failed for good: {cause}.', { cause });
    return eligibleAt !== null && eligibleAt > now
      ? t('Failed: {cause}. Codex tries again after {time}.', { cause, time: clockTime(eligibleAt, now) })
      : t('Failed: {cause}. It is back in the queue.', { cause });
  }
  if (eligibleAt !== null) {
    const time = clockTime(eligibleAt, now);
    const hours = Math.round((eligibleAt - updatedAt) / hour);
    return hours === 1
      ? t('Eligible at {time}, after 1 idle hour.', { time })
      : t('Eligible at {time}, after {hours} idle hours.', { time, hours });
  }
  if (queuePosition === undefined) return '';
  return perTurn
    ? t('#{position} in the queue; Codex takes {count} each time you send a message.', {
        position: queuePosition,
        count: perTurn,
      })
    : t('#{position} in the queue, which stands still while memories are off.', {
        position: queuePosition,
      });
}

function exclusionSentence(origin: ChoiceOrigin | undefined): string {
  switch (origin) {
    case 'user':
      return t('You excluded it.');
    case 'from-now':
      return t('Excluded when you enabled memories for new threads only.');
    case 'generate-off':
      return t('Excluded when you turned Generate off.');
    case 'change':
      return t('Excluded so that what you removed does not come back.');
    case 'rule':
      return t('Excluded by one of your rules.');
    case 'fork':
      return t('Excluded, like the thread that it was forked from.');
    case undefined:
      return t('Excluded in Codex, or started with Generate off.');
  }
}
