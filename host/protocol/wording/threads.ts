import { t } from '@vscode/l10n';

export const threadsMessages = {
  'thread-not-found': (values: { threadId: string }): string =>
    t('Codex has no thread {threadId} on this host. List the threads to find its id.', values),
  'mode-not-kept': (values: { threadId: string }): string =>
    t(
      'Codex accepted the choice for thread {threadId} but did not store it. Update Codex, then try again.',
      values,
    ),
  'setting-threads': (values: { done: number; count: number }): string =>
    t('Telling Codex which threads contribute: {done} of {count}…', values),
  'exclusions-restored': (values: { count: number }): string =>
    t('Codex rebuilt its database and lost your exclusions. Threads excluded again: {count}.', values),
  'forks-excluded': (values: { count: number }): string =>
    t('Forks excluded because the thread that they came from is: {count}.', values),
  'enforce-failed': (): string => t('Your choices for memories cannot be kept in force for now.'),
  'choices-applied': (values: { count: number }): string =>
    t('Pending choices that Codex has now taken: {count}.', values),
};
