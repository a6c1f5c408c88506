import { t } from '@vscode/l10n';
import type { Candidate, Change, ForgetPreview } from '../changes.ts';
import { shownFile } from '../file-names.ts';

/** A change in a few words, as the history lists it. */
export function changeTitle({ kind, subject, newMemories }: Change): string {
  const label = kind === 'codex' && newMemories > 0 ? newMemoriesLabel(newMemories) : kindLabel(kind);
  return subject ? t('{action}: {subject}', { action: label, subject }) : label;
}

export function newMemoriesLabel(count: number): string {
  return count === 1 ? t('1 new memory') : t('{count} new memories', { count });
}

export function changeStateLabel({ state }: Change): string | undefined {
  if (state === 'undone') return t('undone');
  return state === 'erased' ? t('copy erased') : undefined;
}

export function relationLabel(relation: Candidate['relation']): string {
  switch (relation) {
    case 'chosen':
      return t('What you chose');
    case 'repeat':
      return t('The same words elsewhere');
    case 'source':
      return t('Where it came from');
    case 'cited':
      return t('Learned from there');
    case 'rewording':
      return t('Likely rewordings');
    case 'similar':
      return t('Perhaps the same fact');
  }
}

export function candidatePlace(candidate: Candidate): string {
  return candidate.waiting
    ? t('extracted, not yet consolidated')
    : `${shownFile(candidate)}:${candidate.line}`;
}

/** What Forget does to threads. Of an entry's threads the rest is kept; of a thread or a project, nothing. */
export function exclusionWarning({ threads, inSubfolders }: ForgetPreview, whole: boolean): string {
  const count = threads.length;
  if (!whole) return t('Threads to exclude: {count}. Their other facts are kept.', { count });
  return inSubfolders > 0
    ? t('Threads to exclude, with their recaps: {count}, of which {inSubfolders} in subfolders.', {
        count,
        inSubfolders,
      })
    : t('Threads to exclude, with their recaps: {count}.', { count });
}

function kindLabel(kind: Change['kind']): string {
  switch (kind) {
    case 'remember':
      return t('Remembered');
    case 'forget':
      return t('Forgot');
    case 'forget-again':
      return t('Forgot again');
    case 'correct':
      return t('Corrected');
    case 'scrub':
      return t('Scrubbed');
    case 'reset':
      return t('Reset all memories');
    case 'import':
      return t('Imported');
    case 'undo':
      return t('Undid');
    case 'codex':
      return t('Codex updated its memories');
  }
}
