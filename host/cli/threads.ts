import { t } from '@vscode/l10n';
import { Argument, type Command, Option } from 'commander';
import { type Thread, threadStates, type ThreadState } from '../protocol/threads.ts';
import { contributionOutcome, stateLabel, stateSentence } from '../protocol/wording/thread-state.ts';
import type { Cli } from './cli.ts';
import { columns } from './output.ts';

export function addCommands(program: Command, cli: Cli): void {
  program
    .command('threads')
    .description(t('list threads, with why and when each is remembered'))
    .option('--all', t('of all projects, not only this one'))
    .addOption(new Option('--state <states...>', t('only those in these states')).choices(threadStates))
    .action(async ({ all, state }: { all?: boolean; state?: ThreadState[] }) => {
      const list = await cli.call('memories/threads', { all });
      const threads = list.threads.filter((thread) => state?.includes(thread.state) ?? true);
      cli.print({ threads }, () => {
        if (threads.length > 0) return threadLines(threads, { withFolder: all });
        return all
          ? t('No threads.')
          : t('No threads under this folder. Add --all for those of all projects.');
      });
    });

  program
    .command('contribute')
    .description(t('choose whether Codex may learn from a thread'))
    .argument('<thread>', t('the thread’s id'))
    .addArgument(new Argument('<choice>').choices(['on', 'off']))
    .action(async (threadId: string, choice: string) => {
      const result = await cli.call('memories/contribute', { threadId, contributes: choice === 'on' });
      cli.print(result, () => contributionOutcome(result.thread));
    });

  program
    .command('enforce')
    .description(t('reapply your choices and rules, as a running host does by itself'))
    .option('--watch', t('keep doing so until interrupted'))
    .action(async ({ watch }: { watch?: boolean }) => {
      const { enforceOnce, enforceUntilInterrupted } = await import('./enforce.ts');
      await (watch ? enforceUntilInterrupted(cli) : enforceOnce(cli));
    });
}

/** Two lines a thread: its id, state and title, then why. */
function threadLines(threads: readonly Thread[], { withFolder = false }): string[] {
  const now = Date.now();
  const heads = columns(threads.map((thread) => [thread.id, stateLabel(thread.state), thread.title]));
  return threads.flatMap((thread, index) => [
    heads[index] ?? '',
    `  ${withFolder ? `${thread.cwd.replace(/\s+/g, ' ')}: ` : ''}${stateSentence(thread, now)}`,
  ]);
}
