import { t } from '@vscode/l10n';
import { shownFile } from '../file-names.ts';
import type { Exposure, Place } from '../secrets.ts';

export const secretsMessages = {
  'finding-not-found': (): string =>
    t('That finding is gone, or its file has changed since. List the secrets again and choose anew.'),
};

export function sayPlace(place: Place): string {
  return `${place.store}/${shownFile(place)}:${place.line}`;
}

export function saySecretCount(count: number): string {
  return count === 1 ? t('1 secret') : t('{count} secrets', { count });
}

export function sayOccurrences(count: number): string {
  return count === 1 ? t('once') : t('{count} times', { count });
}

/** The headings of a review, in both faces. */
export function reviewHeadings(): Record<
  'secrets' | 'dismissed' | 'unread' | 'homePaths' | 'emails' | 'exposures',
  string
> {
  return {
    secrets: t('Secrets'),
    dismissed: t('Dismissed as false alarms'),
    unread: t('Not scanned'),
    homePaths: t('Home folders'),
    emails: t('E-mail addresses'),
    exposures: t('In the Codex home'),
  };
}

export function sayExposure({ kind }: Exposure): string {
  switch (kind) {
    case 'credentials':
      return t('Whoever has this can sign in as you. Never share it.');
    case 'thread-logs':
      return t('Your threads in full, with every secret that was pasted or printed in them.');
    case 'databases':
      return t('Thread text and extracted memories, including forgotten and scrubbed ones.');
    case 'baseline':
      return t('The memory files as they were at the last consolidation, including text removed since.');
    case 'journal':
      return t('Copies of what you changed or forgot, kept for Undo.');
  }
}
