import { t } from '@vscode/l10n';
import { shownFile } from '../file-names.ts';
import type { CitedPassage, ThreadMemories, UseReport } from '../terminal.ts';
import { clockTime } from './time.ts';

export const terminalMessages = {
  'thread-open': (values: { title: string }): string =>
    t(
      '“{title}” is open in a running Codex, where its choices can’t be changed. Close it there first, or start a new thread.',
      values,
    ),
  'thread-archived': (values: { title: string; threadId: string }): string =>
    t('“{title}” is archived. Run "codex unarchive {threadId}" before you resume it.', values),
  'thread-unstarted': (): string =>
    t('That thread has no message, so Codex has nothing to resume. Start a new thread.'),
  'launch-not-followed': (values: { cause: string }): string =>
    t(
      'It is not known which thread that Codex opened ({cause}). Its choices hold while it runs; set the thread’s Use before you resume it.',
      values,
    ),
  'codex-not-started': (values: { cause: string }): string =>
    t('Codex could not be started: {cause}. Check its path and that it runs in a terminal.', values),
  'thread-log-unreadable': (values: { path: string }): string =>
    t(
      'The thread’s log {path} is missing, damaged or in an unknown format, so what it was given is not known.',
      values,
    ),
  'thread-log-too-large': (values: { path: string; limit: string }): string =>
    t(
      'The thread’s log {path} is over the limit of {limit}, so it was not read. Search it for MEMORY_SUMMARY yourself.',
      values,
    ),
};

/** Whether the thread's Use is in force and, if not, why and what works. */
export function useOutcome(report: UseReport): string {
  const { title, use, pending } = report.thread;
  if (use === undefined) return t('“{title}” has no Use choice of its own.', { title });
  if (!pending?.includes('use')) {
    return use
      ? t('“{title}” uses memories.', { title })
      : t('“{title}” does not use memories. That holds whenever you resume it from here.', { title });
  }
  const choice = use
    ? t('Use is to be on for “{title}”, but that is still pending.', { title })
    : t('Use is to be off for “{title}”, but that is still pending.', { title });
  const elsewhere =
    report.open === 'elsewhere' && t('It is open in a running Codex, which can’t be changed from here.');
  const otherwise = !use && t('Or start a new thread without memories.');
  return [choice, summarySentence(report), elsewhere, wayForward(report), otherwise]
    .filter(Boolean)
    .join(' ');
}

export function summariesText({ thread, holdsSummary, summaries }: ThreadMemories, now = Date.now()): string {
  const { title } = thread;
  if (summaries.length === 0) return t('“{title}” was given no memory summary.', { title });
  const standing = holdsSummary
    ? t('“{title}” holds the first summary below. Secrets are masked here.', { title })
    : t('“{title}” has had no summary since its last compaction. Secrets are masked here.', { title });
  const sections = summaries.flatMap(({ at, text }) => [
    `======== ${at === null ? t('Given earlier') : t('Given at {time}', { time: clockTime(at, now) })} ========`,
    text,
  ]);
  return [standing, ...sections].join('\n\n');
}

export function noCitations({ thread }: ThreadMemories): string {
  return t('“{title}” cited no memories.', { title: thread.title });
}

export function citedPlace(cited: CitedPassage): string {
  const { lineStart, lineEnd } = cited;
  return `${shownFile(cited)}:${lineStart}${lineEnd > lineStart ? `-${lineEnd}` : ''}`;
}

export function citationRemarks({ times, store }: CitedPassage): string {
  return [times > 1 && t('cited {times} times', { times }), store === null && t('no such file now')]
    .filter(Boolean)
    .join(', ');
}

function summarySentence({ thread, holdsSummary }: UseReport): string {
  if (holdsSummary === thread.use || thread.state === 'empty') return '';
  if (holdsSummary === null)
    return t('Its log can’t be read, so it is not known whether it has the summary.');
  return holdsSummary
    ? t('It was already given the summary, and keeps it until its next compaction.')
    : t('Codex gives a thread the summary only at its start and after a compaction.');
}

function wayForward({ thread, holdsSummary, open }: UseReport): string {
  if (open === 'with-choice') return t('Type /compact in its terminal.');
  if (open === 'no') return t('Resume it from here and type /compact.');
  return holdsSummary === thread.use
    ? t('Close it there and resume it from here.')
    : t('Close it there, resume it from here and type /compact.');
}
