import { t } from '@vscode/l10n';
import { Argument, type Command } from 'commander';
import type { ThreadMemories, UseReport } from '../protocol/terminal.ts';
import {
  citationRemarks,
  citedPlace,
  noCitations,
  summariesText,
  useOutcome,
} from '../protocol/wording/terminal.ts';
import type { Cli } from './cli.ts';
import { columns } from './output.ts';

interface CodexFlags {
  use?: boolean;
  contribute?: boolean;
  resume?: string;
}

export function addCommands(program: Command, cli: Cli): void {
  program
    .command('use')
    .description(t('choose whether a thread is given memories when it is resumed from here'))
    .argument('<thread>')
    .addArgument(new Argument('<state>').choices(['on', 'off']))
    .action(async (threadId: string, state: string) => {
      const report = await cli.call('memories/use', { threadId, use: state === 'on' });
      cli.print(report, () => [useOutcome(report), ...commandsThatHelp(report)]);
    });

  program
    .command('codex')
    .description(t('run Codex’s terminal UI with choices for one thread'))
    .argument('[args...]', t('for Codex, after --'))
    .option('--use', t('give it memories, whatever the settings say'))
    .option('--no-use', t('give it no memories'))
    .option('--contribute', t('let Codex learn from it, whatever the settings say'))
    .option('--no-contribute', t('keep Codex from learning from it'))
    .option('--resume <thread>', t('continue a thread, with its stored choices'))
    .action((args: string[], flags: CodexFlags) => runCodex(cli, args, flags));

  program
    .command('inspect')
    .description(t('show the summary that a thread was given and the memories that it cited'))
    .argument('<thread>')
    .action(async (threadId: string) => {
      const memories = await cli.call('memories/threadMemories', { threadId });
      cli.print(memories, () => [summariesText(memories), '', ...citationLines(memories)]);
    });
}

async function runCodex(cli: Cli, args: string[], { use, contribute, resume }: CodexFlags): Promise<void> {
  const { program, resumed } = await cli.call('memories/launch', {
    use,
    contributes: contribute,
    resume,
    args,
  });
  const isPending = (report: UseReport): boolean => report.thread.pending?.includes('use') ?? false;
  if (resumed && isPending(resumed)) cli.note(useOutcome({ ...resumed, open: 'with-choice' }));
  const { runHere } = await import('../terminal/run.ts');
  process.exitCode = await runHere(cli.host, program);
  if (!resumed || !isPending(resumed)) return;
  // Codex's screen has covered the first note. The thread may have been deleted in there.
  const after = await cli.call('memories/useReport', { threadId: resumed.thread.id }).catch(() => undefined);
  if (after) cli.note(useOutcome(after));
}

function commandsThatHelp({ thread, open }: UseReport): string[] {
  if (!thread.pending?.includes('use')) return [];
  return [
    ...(open === 'with-choice' ? [] : [`  codex-memories codex --resume ${thread.id}`]),
    ...(thread.use ? [] : ['  codex-memories codex --no-use']),
  ];
}

function citationLines(memories: ThreadMemories): string[] {
  const rows = [
    ...memories.citations.map((cited) => [`  ${citedPlace(cited)}`, cited.note, citationRemarks(cited)]),
    ...memories.citedThreads.map(({ id, title }) => [`  ${id}`, title]),
  ];
  return rows.length > 0 ? [t('It cited:'), ...columns(rows)] : [noCitations(memories)];
}
