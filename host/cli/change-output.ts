import { t } from '@vscode/l10n';
import { InvalidArgumentError, Option } from 'commander';
import type { Candidate, Change, ChangeResult, ForgetPreview } from '../protocol/changes.ts';
import { grouped } from '../protocol/grouped.ts';
import { say } from '../protocol/messages.ts';
import {
  candidatePlace,
  changeStateLabel,
  changeTitle,
  exclusionWarning,
  relationLabel,
} from '../protocol/wording/change-labels.ts';
import { clockTime } from '../protocol/wording/time.ts';
import type { Cli } from './cli.ts';
import { columns } from './output.ts';

export function waitOption(): Option {
  return new Option(
    '--wait <seconds>',
    t('how long to wait for a running consolidation (default: 600)'),
  ).argParser((text) => {
    if (!/^\d+(?:\.\d+)?$/.test(text)) throw new InvalidArgumentError(t('Give a number of seconds.'));
    return Number(text);
  });
}

export function printChange(cli: Cli, result: ChangeResult): void {
  const { change, notices } = result;
  cli.print(result, () => [
    changeTitle(change),
    ...notices.map(say),
    ...(change.state === 'undoable'
      ? [t('To take it back: codex-memories undo {id}', { id: change.id })]
      : []),
  ]);
}

export function describeHistory(changes: Change[]): string[] {
  if (changes.length === 0) return [t('No changes in the last 30 days.')];
  return columns(
    changes.map((change) => {
      const state = changeStateLabel(change);
      return [change.id, clockTime(change.at), changeTitle(change) + (state ? ` (${state})` : '')];
    }),
  );
}

export function describePreview(preview: ForgetPreview, whole: boolean): string[] {
  const { candidates, threads } = preview;
  const describe = (candidate: Candidate): string[] => [
    `  [${candidate.ticked ? 'x' : ' '}] ${candidate.text.replaceAll(/\s+/g, ' ')}`,
    `      ${candidate.key}  ${candidate.store}  ${candidatePlace(candidate)}`,
  ];
  return [
    ...[...grouped(candidates, ({ relation }) => relation)].flatMap(([relation, group]) => [
      relationLabel(relation),
      ...group.flatMap(describe),
    ]),
    ...(threads.length > 0 ? [exclusionWarning(preview, whole)] : []),
  ];
}
