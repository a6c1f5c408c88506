import { resolve } from 'node:path';
import { t } from '@vscode/l10n';
import type { Command } from 'commander';
import type { ForgetTarget, Ticks } from '../protocol/changes.ts';
import { shownFile } from '../protocol/file-names.ts';
import { say } from '../protocol/messages.ts';
import { changeTitle } from '../protocol/wording/change-labels.ts';
import { describeHistory, describePreview, printChange, waitOption } from './change-output.ts';
import type { Cli } from './cli.ts';
import { allowDashedText } from './dashed-text.ts';
import { unifiedDiff } from './output.ts';

interface Flags {
  yes?: boolean;
  wait?: number;
}

interface TickFlags extends Flags {
  dryRun?: boolean;
  also?: string[];
  keep?: string[];
}

interface ForgetFlags extends TickFlags {
  thread?: string;
  project?: string;
}

export function addCommands(program: Command, cli: Cli): void {
  allowDashedText(program.command('remember'))
    .description(t('have Codex remember something, from the very next thread on'))
    .argument('<text...>')
    .addOption(waitOption())
    .action(async (words: string[], { wait }: Flags) =>
      printChange(cli, await cli.call('memories/remember', { text: words.join(' '), wait })),
    );

  withTickOptions(program.command('forget'))
    .description(t('forget entries in all their wordings, or all that came from a thread or a project'))
    .argument('[id...]', t('as "list" shows it'))
    .option('--thread <thread>', t('forget what this thread contributed'))
    .option('--project <folder>', t('forget what this project contributed'))
    .action((ids: string[], flags: ForgetFlags) => forget(cli, targetOf(cli, ids, flags), flags));

  withTickOptions(allowDashedText(program.command('correct')))
    .description(t('forget an entry and remember a text in its place'))
    .argument('<id>', t('as "list" shows it'))
    .argument('<text...>')
    .action((id: string, words: string[], flags: TickFlags) => correct(cli, id, words.join(' '), flags));

  program
    .command('undo')
    .description(t('take back a change, and keep what Codex has written since'))
    .argument('[change]', t('as "history" shows it (default: the latest)'))
    .option('--yes', t('do not ask'))
    .addOption(waitOption())
    .action((id: string | undefined, flags: Flags) => undo(cli, id, flags));

  program
    .command('history')
    .description(t('list the changes of the last 30 days, or show one as a diff'))
    .argument('[change]')
    .option('--erase', t('erase that change’s copy of what was forgotten, which ends its undo'))
    .option('--yes', t('do not ask'))
    .action((id: string | undefined, flags: Flags & { erase?: boolean }) => {
      if (id === undefined)
        return flags.erase ? cli.badUsage(t('Name the change to erase.')) : listHistory(cli);
      return flags.erase ? erase(cli, id, flags) : showChange(cli, id);
    });
}

function withTickOptions(command: Command): Command {
  return command
    .option('--dry-run', t('only show what would go'))
    .option('--also <key...>', t('tick these passages of the preview too'))
    .option('--keep <key...>', t('untick these passages of the preview'))
    .option('--yes', t('do not ask'))
    .addOption(waitOption());
}

function targetOf(cli: Cli, ids: string[], { thread, project }: ForgetFlags): ForgetTarget {
  if ([ids[0], thread, project].filter(Boolean).length !== 1)
    cli.badUsage(t('Give either ids, or --thread, or --project.'));
  if (thread) return { threads: [thread] };
  // Memories also name projects that are no folder of this machine.
  return project ? { project: project.startsWith('.') ? resolve(cli.host.cwd, project) : project } : { ids };
}

async function forget(cli: Cli, target: ForgetTarget, flags: TickFlags): Promise<void> {
  const ticks = await chooseTicks(cli, target, flags);
  if (ticks) printChange(cli, await cli.call('memories/forget', { target, ticks, wait: flags.wait }));
}

async function correct(cli: Cli, id: string, text: string, flags: TickFlags): Promise<void> {
  const ticks = await chooseTicks(cli, { ids: [id] }, flags);
  if (ticks) printChange(cli, await cli.call('memories/correct', { id, text, ticks, wait: flags.wait }));
}

/** Shows the preview and asks. Gives nothing for a dry run. */
async function chooseTicks(cli: Cli, target: ForgetTarget, flags: TickFlags): Promise<Ticks | undefined> {
  const ticks = { also: flags.also ?? [], keep: flags.keep ?? [] };
  if (flags.yes && !flags.dryRun) return ticks;
  if (!flags.dryRun) await requireAnswer(cli, flags);
  const preview = await cli.call('memories/forgetPreview', { target, ticks });
  const lines = describePreview(preview, !('ids' in target));
  if (flags.dryRun) cli.print(preview, () => lines);
  else
    await cli.confirm([...lines, t('Forget what is ticked? (--also and --keep change the ticks.)')], flags);
  return flags.dryRun ? undefined : ticks;
}

/** A script that forgot --yes hears of that first, whatever the store holds. */
async function requireAnswer(cli: Cli, flags: Flags): Promise<void> {
  if (!process.stdin.isTTY) await cli.confirm([], flags);
}

async function undo(cli: Cli, id: string | undefined, flags: Flags): Promise<void> {
  await requireAnswer(cli, flags);
  const { change } = await cli.call('memories/undoPreview', { id });
  await cli.confirm([changeTitle(change), t('Undo this change?')], flags);
  printChange(cli, await cli.call('memories/undo', { id: change.id, wait: flags.wait }));
}

async function listHistory(cli: Cli): Promise<void> {
  const result = await cli.call('memories/history', {});
  cli.print(result, () => describeHistory(result.changes));
}

async function showChange(cli: Cli, id: string): Promise<void> {
  const { change, texts } = await cli.call('memories/changedTexts', { id });
  let diff = '';
  for (const [index, edit] of change.edits.entries()) {
    const { before = '', after = '' } = texts[index] ?? {};
    diff += await unifiedDiff(`${edit.store}/${shownFile(edit)}`, before, after);
  }
  cli.print({ change, diff }, () => [...describeHistory([change]), diff.trimEnd()]);
}

async function erase(cli: Cli, id: string, flags: Flags): Promise<void> {
  await cli.confirm(t('Erase the copy of change {id}? It can then no longer be undone.', { id }), flags);
  const result = await cli.call('memories/eraseCopy', { id });
  cli.print(result, () => [t('The copy is erased.'), ...result.notices.map(say)]);
}
