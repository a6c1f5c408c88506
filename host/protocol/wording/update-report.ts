import { t } from '@vscode/l10n';
import { say } from '../messages.ts';
import type { Thread } from '../threads.ts';
import type { UpdateReport } from '../update.ts';
import { failureCause } from './thread-state.ts';

/** The counts, then what went wrong, then what held the rest back. */
export function updateSentences(report: UpdateReport): string[] {
  const { extracted, nothingFound, failed, consolidated, problems, blockers } = report;
  return [
    extracted.length > 0
      ? t('Threads extracted: {count}.', { count: extracted.length })
      : t('No thread was extracted.'),
    nothingFound.length > 0 && t('Threads with nothing to keep: {count}.', { count: nothingFound.length }),
    failed.length > 0 && t('Threads that failed: {count}.', { count: failed.length }),
    consolidated && t('The memories were consolidated.'),
    ...[...problems, ...blockers].map(say),
  ].filter((sentence) => sentence !== false);
}

export function updatedThreads(report: UpdateReport): { thread: Thread; result: string }[] {
  return [
    ...report.extracted.map((thread) => ({ thread, result: t('Extracted') })),
    ...report.nothingFound.map((thread) => ({ thread, result: t('Nothing to keep') })),
    ...report.failed.map((thread) => ({
      thread,
      result: t('Failed: {cause}', { cause: failureCause(thread.failure?.cause ?? 'unknown') }),
    })),
  ];
}

export function wentWrong({ failed, problems }: UpdateReport): boolean {
  return failed.length + problems.length > 0;
}
