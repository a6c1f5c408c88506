import { t } from '@vscode/l10n';
import type { ResetPreview } from '../transfer.ts';

type Count = { count: number };

export const transferMessages = {
  'archive-damaged': (values: { cause: string }): string =>
    t(
      'This file is damaged, or is no archive of Codex Memories ({cause}). Nothing was imported. Export it again.',
      values,
    ),
  'archive-too-new': (values: { format: number }): string =>
    t('This archive has format {format}. Update Codex Memories to import it.', values),
  'archive-unsafe-path': (values: { path: string }): string =>
    t(
      'The archive names {path}, which is no place for a memory. Nothing was imported. Export it again.',
      values,
    ),
  'file-exists': (values: { path: string }): string =>
    t('{path} exists already. Choose another name, or add --force to replace it.', values),
  'file-not-replaceable': (values: { path: string }): string =>
    t('{path} is a folder, a device or a pipe. Give the name of a file.', values),
  'file-unusable': (values: { path: string; cause: string }): string =>
    t('{path} cannot be used ({cause}). Check the path.', values),
  'nothing-to-export': (): string => t('Codex has no memories to export yet.'),
  exported: (values: Count & { path: string }): string => t('Exported to {path}. Files: {count}.', values),
  'files-left-out': (values: { files: string }): string =>
    t('Left out, as not readable text or for their names: {files}.', values),
  'secrets-left-out': (values: Count): string => t('Secrets left out: {count}.', values),
  'forgotten-left-out': (values: Count): string =>
    t('Lines and recaps left out because you had them forgotten: {count}.', values),
  'nothing-new': (): string => t('Codex has all of this already.'),
  'reset-done': (values: Count): string =>
    t('Threads excluded: {count}. Threads that are open now keep what they were given.', values),
  'reset-restored': (): string => t('The recaps are back as imported files, which do not expire.'),
  'unarchive-first': (): string => t('Codex cannot read an archived thread. Unarchive it in Codex first.'),
  'reading-thread': (): string => t('Codex is reading the thread…'),
  'proposal-failed': (values: { cause: string }): string =>
    t('Codex could not propose facts ({cause}). Nothing was saved. Try again.', values),
  'no-facts-proposed': (): string => t('Codex found no lasting facts in this thread.'),
  'no-facts-kept': (): string => t('No fact was chosen, so nothing was saved.'),
};

export function describeReset({ stores, threads }: ResetPreview): string[] {
  return [
    ...stores.map(({ root, files }) => t('Files to delete in {root}: {files}.', { root, files })),
    t('Threads to exclude, so that Codex does not learn from them again: {count}.', {
      count: threads.length,
    }),
    t('A snapshot is taken first, so you can undo this for up to 30 days. Your threads and settings stay.'),
  ];
}

export function proposalCost(): string {
  return t(
    'This sends the whole thread to the model once more, which spends your Codex quota. Codex reads a temporary, read-only copy without MCP servers or hooks. You then choose which facts to keep.',
  );
}
