import { t } from '@vscode/l10n';
import { type Command, InvalidArgumentError } from 'commander';
import { updateMinutes } from '../protocol/update.ts';
import { updatedThreads, updateSentences, wentWrong } from '../protocol/wording/update-report.ts';
import { quotaWarning } from '../protocol/wording/update.ts';
import type { Cli } from './cli.ts';
import { columns } from './output.ts';

export function addCommands(program: Command, cli: Cli): void {
  program
    .command('update')
    .description(t('have Codex extract and consolidate now, which spends quota'))
    .option('--all', t('take every ready thread, up to 128, in place of the usual few'))
    .option('--minutes <number>', t('the deadline'), minutesOf, updateMinutes.usual)
    .action(async (options: { all?: boolean; minutes: number }) => {
      const { running } = await cli.call('memories/updatePreview', {});
      cli.note(running ? t('An update is under way. Waiting for that one.') : quotaWarning());
      const report = await cli.call('memories/update', options);
      const rows = updatedThreads(report).map(({ thread, result }) => [thread.id, result, thread.title]);
      cli.print(report, () => [...columns(rows), ...updateSentences(report)]);
      if (wentWrong(report)) process.exitCode = 1;
    });
}

function minutesOf(text: string): number {
  const minutes = Number(text);
  if (minutes > 0 && minutes <= updateMinutes.most) return minutes;
  throw new InvalidArgumentError(t('Give a number above 0, up to {most}.', { most: updateMinutes.most }));
}
