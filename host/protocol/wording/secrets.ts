import { t } from '@vscode/l10n';
import type { Exposure } from '../secrets.ts';

export const secretsMessages = {
  'finding-not-found': (): string =>
    t('That finding is gone, or its file has changed since. List the secrets again and choose anew.'),
};

export function describeExposure({ kind }: Exposure): string {
  switch (kind) {
    case 'credentials':
      return t('Signs in as you. Never share it.');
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
