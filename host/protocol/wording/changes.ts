import { t } from '@vscode/l10n';

type Count = { count: number };

export const changesMessages = {
  'waiting-for-consolidation': (): string => t('Waiting for Codex to finish consolidating its memories…'),
  'store-busy': (): string =>
    t('Codex is still consolidating its memories, so nothing was changed. Try again when it has finished.'),
  'lock-unavailable': (values: { cause: string }): string =>
    t(
      'Codex’s lock could not be taken ({cause}), so nothing was changed. Install the flock command of util-linux, and keep Codex’s home on a disk that supports locks.',
      values,
    ),
  'store-not-in-use': (values: { version: string }): string =>
    t(
      'This would create the {version} memory store, which this Codex home does not use. Nothing was changed. Check memories.version in your config.',
      values,
    ),
  'exclusions-pending': (values: Count): string =>
    t(
      'Threads that Codex has not let us exclude yet: {count}. Until then it may learn from them again. Close them in Codex; the choice is kept and tried again.',
      values,
    ),
  'summary-full': (): string =>
    t(
      'The summary is full, so new threads get this only after Codex’s next consolidation. Forget something to make room.',
    ),
  'memory-file-changed': (values: { file: string }): string =>
    t('Another program has just written {file}, so nothing was changed. Try again.', values),
  'nothing-to-remember': (): string => t('There is nothing to remember in that text. Give it some words.'),
  'contains-secret': (values: { rule: string }): string =>
    t(
      'The text seems to hold a secret ({rule}), which Codex would send to the model in later threads. Take it out, or name where it is kept instead.',
      values,
    ),
  'already-remembered': (): string => t('Codex remembers this already.'),
  'nothing-chosen': (): string => t('Nothing was ticked, so nothing was forgotten.'),
  'project-not-remembered': (values: { project: string }): string =>
    t(
      'Codex has no memories or threads of {project}. Give the folder as the list of memories names it.',
      values,
    ),
  'threads-kept': (values: Count): string =>
    t('Threads excluded: {count}. Their other facts are kept.', values),
  'text-remains': (): string =>
    t(
      'The text is still in the logs of threads that said it or were given it, in Codex’s database, in its git baseline until the next consolidation, and in the copy for undo, which you can erase.',
    ),
  'secret-unscrubbed': (): string =>
    t(
      'It held a secret, which stays in the copy for undo and in Codex’s git baseline until you scrub secrets.',
    ),
  'secret-remains': (values: { home: string }): string =>
    t(
      'Rotate the secret: it may have been sent to the model. It is still in Codex’s databases and in the logs of threads that said it or were given it, under {home}.',
      values,
    ),
  'copy-in-damaged-journal': (values: { path: string }): string =>
    t(
      'A damaged journal that was set aside may still hold a copy, and is never edited. Delete {path} once you no longer need it.',
      values,
    ),
  'secret-in-damaged-journal': (values: { path: string }): string =>
    t(
      'A damaged journal that was set aside may still hold the secret, and is never edited. Delete {path} once you no longer need it.',
      values,
    ),
  'forgotten-again': (values: Count): string =>
    t('Codex brought back what you had forgotten, and it was removed again. Lines: {count}.', values),
  'copy-erased': (values: { id: string }): string => t('The copy of change {id} was erased.', values),
  'nothing-to-erase': (values: { id: string }): string =>
    t('Change {id} has no copy of forgotten text to erase.', values),
  'nothing-to-undo': (): string => t('There is no change to undo.'),
  'change-not-found': (values: { id: string }): string =>
    t('The history has no change {id}. It keeps 30 days.', values),
  'cannot-undo': ({ id, kind, state }: { id: string; kind: string; state: string }): string => {
    if (state === 'undone') return t('Change {id} has been undone already.', { id });
    if (state === 'erased') return t('Change {id} cannot be undone, because its copy was erased.', { id });
    if (kind === 'scrub')
      return t('Change {id} scrubbed a secret. No copy was kept, so it cannot be undone.', { id });
    if (kind !== 'codex' && kind !== 'undo')
      return t('Change {id} changed nothing, so there is nothing to undo.', { id });
    return kind === 'codex'
      ? t('Change {id} is Codex’s own and cannot be undone. Forget or remember its entries instead.', { id })
      : t('Change {id} is itself an undo. Make the original change again instead.', { id });
  },
  'undo-blocked': (values: { id: string; later: string }): string =>
    t('The later change {later} builds on change {id}. Undo that one first.', values),
};
