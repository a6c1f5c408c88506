import { t } from '@vscode/l10n';
import type { Entry, Given, GivenPart } from '../memories.ts';
import { numberText } from './language.ts';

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
  'memory-too-many-sources': (values: { file: string; line: number; limit: number }): string =>
    t('The entry at line {line} of {file} has {limit} sources or more. Only that many are shown.', values),
  'memory-file-open-fence': (values: { file: string; line: number }): string =>
    t(
      'The code block at line {line} of {file} is never closed. What follows it is read as ordinary text.',
      values,
    ),
  'recaps-unconsolidated': (values: { count: number }): string =>
    t('Recaps that wait for consolidation: {count}. New threads learn of them only after that step.', values),
  'recaps-consolidation-failed': (values: { count: number; cause: string }): string =>
    t('Recaps that wait for consolidation: {count}. Its last run failed with "{cause}".', values),
  'other-store-has-files': (values: { store: string }): string =>
    t('The {store} store holds files too. List them with --store {store}.', values),
  'given-memories-off': (): string => t('Memories are off, so a new thread is given nothing.'),
  'given-use-off': (): string => t('use_memories is off, so a new thread is given nothing.'),
  'given-no-summary': (): string => t('There is no summary yet, so a new thread is given nothing.'),
  'given-not-utf8': (): string =>
    t('memory_summary.md is not valid UTF-8, so Codex gives a new thread none of it. Save it as UTF-8.'),
};

/** The short words that follow an entry's text in a list. */
export function sayMarks({ secret, waiting, marks, repeat }: Entry): string[] {
  const names = { note: t('note'), chronicle: t('Chronicle'), skill: t('skill') };
  return [
    ...(secret ? [t('secret masked')] : []),
    ...marks.map((mark) => names[mark]),
    ...(waiting ? [t('waiting for consolidation')] : []),
    ...(repeat ? [t('repeat {index} of {of}', repeat)] : []),
  ];
}

/** What to know before reading the text that a thread is given. */
export function sayGiven({ withheld, bytes, limit, cut, parts, secrets }: Given): string[] {
  if (withheld) return [];
  const foreign = parts.reduce((sum, part) => sum + (part.relation === 'other' ? part.givenBytes : 0), 0);
  const size = { bytes: numberText(bytes), limit: numberText(limit) };
  return [
    cut
      ? t('{bytes} bytes, over the limit of {limit}: Codex cuts the middle.', size)
      : t('{bytes} of {limit} bytes.', size),
    foreign > 0
      ? t('Every project gets this same text; {bytes} bytes are about others.', {
          bytes: numberText(foreign),
        })
      : t('Every project gets this same text.'),
    ...(secrets > 0 ? [t('Secrets masked here, but sent to the model: {count}.', { count: secrets })] : []),
  ];
}

export function sayGivenPart({ project = '', relation, givenBytes }: GivenPart): string {
  const values = { project, bytes: numberText(givenBytes) };
  if (relation === 'this') return t('This project: {project} ({bytes} bytes)', values);
  if (relation === 'other') return t('Another project: {project} ({bytes} bytes)', values);
  return t('Perhaps another project: {project} ({bytes} bytes)', values);
}
