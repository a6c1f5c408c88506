import { t } from '@vscode/l10n';
import { clockTime } from './time.ts';

interface Wait {
  count: number;
  until: number;
}

export const updateMessages = {
  'update-starting': (): string => t('Starting Codex…'),
  'update-extracting': (values: { done: number; count: number }): string =>
    t('Extracting threads: {done} of {count} done…', values),
  'update-consolidating': (): string => t('Consolidating the memories…'),

  'update-left-running': (): string =>
    t('The update goes on in the background, since stopping it would block its threads for an hour.'),
  'update-worker-lost': (): string =>
    t('The update’s process ended early. Codex frees its jobs within an hour; try again then.'),
  'update-interrupted': (values: { cause: string }): string =>
    t('Codex stopped during the update ({cause}). It frees the unfinished jobs within an hour.', values),
  'update-timed-out': (): string =>
    t('The update was stopped at its deadline. Codex frees the unfinished jobs within an hour.'),
  'update-thread-left': (values: { threadId: string }): string =>
    t('Codex did not delete the update’s empty thread. Run "codex delete {threadId}".', values),
  'update-not-consolidated': (values: { cause: string }): string =>
    t('The consolidation failed ({cause}). Run the doctor to see why.', values),

  'update-quota-low': (values: {
    remainingPercent: number;
    thresholdPercent: number;
    until: number | null;
  }): string =>
    withReset(
      t('Codex makes no memories while less than {threshold}% of your quota is left, and {remaining}% is.', {
        threshold: values.thresholdPercent,
        remaining: Math.floor(values.remainingPercent),
      }),
      values.until,
    ),
  'update-limit-reached': ({ until }: { until: number | null }): string =>
    withReset(t('Codex makes no memories while your account is at its usage limit.'), until),
  'extraction-under-way': (values: { count: number }): string =>
    t('Threads that are still reserved by an extraction: {count}.', values),
  'extraction-backlog': (values: { count: number }): string =>
    t('Threads that are ready and still wait for their turn: {count}.', values),
  'idle-wait': ({ count, until }: Wait): string =>
    t('Threads that have not been idle for long enough: {count}. The first is eligible at {time}.', {
      count,
      time: clockTime(until),
    }),
  'retry-wait': ({ count, until }: Wait): string =>
    t('Failed threads that wait for another try: {count}. The first is due at {time}.', {
      count,
      time: clockTime(until),
    }),
  'consolidation-wait': ({ until }: { until: number }): string =>
    t('Codex waits 6 hours between consolidations, so the summary stays as it is until {time}.', {
      time: clockTime(until),
    }),
  'consolidation-retry-wait': ({ until }: { until: number }): string =>
    t('After the failed consolidation, Codex waits for a new recap or until {time}.', {
      time: clockTime(until),
    }),
  'consolidation-under-way': ({ until }: { until: number }): string =>
    t('A consolidation is running, or was cut off. Codex starts no other until it ends, or until {time}.', {
      time: clockTime(until),
    }),
  'consolidation-skipped': (): string =>
    t('Codex skipped the consolidation, as it does while the memory folder is locked. Try again.'),
};

export function quotaWarning(): string {
  return t('Updating has Codex call its model, which spends your quota.');
}

function withReset(sentence: string, until: number | null): string {
  return until === null
    ? sentence
    : `${sentence} ${t('The quota resets at {time}.', { time: clockTime(until) })}`;
}
