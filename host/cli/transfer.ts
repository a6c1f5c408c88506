import { readFileSync, statSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { t } from '@vscode/l10n';
import { type Command, Option } from 'commander';
import { statOf } from '../core/files.ts';
import { errnoOf, Failure } from '../protocol/failure.ts';
import { say } from '../protocol/messages.ts';
import { archiveMode, checkArchiveSize, type ProposedFact } from '../protocol/transfer.ts';
import { describeReset, proposalCost } from '../protocol/wording/transfer.ts';
import { printChange, waitOption } from './change-output.ts';
import type { Cli } from './cli.ts';

interface Flags {
  yes?: boolean;
  dryRun?: boolean;
  force?: boolean;
  wait?: number;
}

export function addCommands(program: Command, cli: Cli): void {
  program
    .command('remember-thread')
    .description(
      t('have Codex propose a thread’s lasting facts now, and choose which to keep (spends quota)'),
    )
    .argument('<thread>')
    .option('--dry-run', t('only show the facts, which spends quota too'))
    .option('--yes', t('do not ask, and keep all but those that you once had forgotten'))
    .addOption(waitOption())
    .action((threadId: string, flags: Flags) => rememberThread(cli, threadId, flags));

  program
    .command('reset')
    .description(t('delete all memories for good, after a snapshot for undo'))
    .option('--dry-run', t('only show what would go'))
    .option('--yes', t('do not ask'))
    .addOption(waitOption())
    .action((flags: Flags) => reset(cli, flags));

  program
    .command('export')
    .description(t('write all memories to a ZIP archive, without secrets'))
    .argument('<file>')
    .option('--force', t('replace the file if it exists'))
    .action((file: string, flags: Flags) => exportTo(cli, resolve(file), flags));

  program
    .command('import')
    .description(t('add the memories of an archive to those that Codex has'))
    .argument('<file>')
    // It never asks, but a script may pass the flag to every command that changes memories.
    .addOption(new Option('--yes').hideHelp())
    .addOption(waitOption())
    .action((file: string, flags: Flags) => importFrom(cli, resolve(file), flags));
}

async function reset(cli: Cli, { dryRun, yes, wait }: Flags): Promise<void> {
  const preview = await cli.call('memories/resetPreview', {});
  if (dryRun) return cli.print(preview, () => describeReset(preview));
  await cli.confirm([...describeReset(preview), t('Reset all memories?')], { yes });
  printChange(cli, await cli.call('memories/reset', { wait }));
}

async function exportTo(cli: Cli, path: string, { force }: Flags): Promise<void> {
  const existing = statOf(path);
  // The archive takes the file's place, which must not be that of a device or a pipe.
  if (existing && !existing.isFile()) throw new Failure({ code: 'file-not-replaceable', path });
  if (existing && !force) throw new Failure({ code: 'file-exists', path });
  const { archive, ...exported } = await cli.call('memories/export', {});
  const { default: writeAtomically } = await import('write-file-atomic');
  const bytes = Buffer.from(archive, 'base64');
  await atPath(path, () => writeAtomically(path, bytes, { mode: archiveMode }));
  cli.print({ path, bytes: bytes.length, ...exported }, () => [
    say({ code: 'exported', path, count: exported.files.length }),
    ...exported.notices.map(say),
  ]);
}

async function importFrom(cli: Cli, path: string, { wait }: Flags): Promise<void> {
  const stats = await atPath(path, () => statSync(path));
  if (!stats.isFile()) throw new Failure({ code: 'not-a-file', file: path });
  checkArchiveSize(stats.size);
  const archive = await atPath(path, () => readFileSync(path, 'base64'));
  printChange(cli, await cli.call('memories/import', { archive, name: basename(path), wait }));
}

/** A path that leads nowhere is the user's slip, not an internal error. */
async function atPath<T>(path: string, operation: () => T | Promise<T>): Promise<T> {
  try {
    return await operation();
  } catch (error) {
    const cause = errnoOf(error) ?? '';
    throw ['ENOENT', 'ENOTDIR', 'EISDIR'].includes(cause)
      ? new Failure({ code: 'file-unusable', path, cause })
      : error;
  }
}

async function rememberThread(cli: Cli, threadId: string, { dryRun, yes, wait }: Flags): Promise<void> {
  if (yes) cli.note(proposalCost());
  await cli.confirm([proposalCost(), t('Go on?')], { yes });
  const { facts, notices } = await cli.call('memories/proposeFacts', { threadId });
  const lines = [...facts.map(describeFact), ...notices.map(say)];
  if (dryRun || facts.length === 0) return cli.print({ change: null, facts, notices }, () => lines);
  cli.note(lines);
  const texts = (yes ? unforgotten(facts) : await choose(cli, facts)).map(({ text }) => text);
  if (texts.length === 0)
    return cli.print({ change: null, facts, notices }, () => say({ code: 'no-facts-kept' }));
  printChange(cli, await cli.call('memories/rememberFacts', { texts, wait }));
}

function describeFact({ text, forgotten }: ProposedFact, index: number): string {
  return `${String(index + 1).padStart(3)} ${forgotten ? `[ ] ${text} (${t('forgotten earlier')})` : `[x] ${text}`}`;
}

function unforgotten(facts: ProposedFact[]): ProposedFact[] {
  return facts.filter(({ forgotten }) => !forgotten);
}

/** Asks until the answer is one, since a second proposal would spend quota again. */
async function choose(cli: Cli, facts: ProposedFact[]): Promise<ProposedFact[]> {
  for (;;) {
    const answer = await cli.ask(
      t('Keep which? Give their numbers, 0 for none, or press Enter for those ticked:'),
    );
    if (answer === '') return unforgotten(facts);
    if (answer === '0') return [];
    const chosen = answer.split(/[\s,、]+/).map((number) => facts[Number(number) - 1]);
    if (chosen.every((fact) => fact !== undefined)) return [...new Set(chosen)];
  }
}
