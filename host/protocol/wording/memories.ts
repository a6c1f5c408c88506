import { t } from '@vscode/l10n';

export const memoriesMessages = {
  'memory-not-found': (values: { id: string }): string =>
    t('No memory has the id {id}. It was changed or removed: list the memories again.', values),
  'memory-file-not-text': (values: { file: string }): string =>
    t('{file} is not UTF-8 text, so its entries are not listed. Save it as UTF-8, or move it away.', values),
  'memory-file-too-deep': (values: { file: string; line: number; limit: number }): string =>
    t(
      '{file} nests more than {limit} levels deep at line {line}. Deeper levels are shown as plain text.',
      values,
    ),
  'memory-file-too-long': (values: { file: string; line: number; limit: number }): string =>
    t(
      '{file} has more than {limit} lines, so entries from line {line} on are not listed. Shorten it.',
      values,
    ),
  'memory-file-open-fence': (values: { file: string; line: number }): string =>
    t(
      'The code block at line {line} of {file} is never closed. What follows it is read as ordinary text.',
      values,
    ),
};
