import { t } from '@vscode/l10n';
import { type Command, Option } from 'commander';
import { type Condition, isTurnCount, type Rule, type RulesChange, turnLimits } from '../protocol/rules.ts';
import { previewSentences, rulesChangeSentences, ruleSentence } from '../protocol/wording/rules.ts';
import { stateLabel } from '../protocol/wording/thread-state.ts';
import type { Cli } from './cli.ts';
import { columns } from './output.ts';

interface AddFlags {
  folder?: string;
  provider?: string;
  minTurns?: string;
  preview?: boolean;
  yes?: boolean;
}

export function addCommands(program: Command, cli: Cli): void {
  const rules = program
    .command('rules')
    .description(t('list, add and remove rules on what Codex never learns from'));

  rules
    .command('list', { isDefault: true })
    .description(t('list the rules'))
    .action(async () => {
      const result = await cli.call('memories/rules', {});
      cli.print(result, () => ruleLines(result.rules));
    });

  rules
    .command('add')
    .description(t('add a rule, after showing the threads that it would exclude'))
    .addOption(
      new Option('--folder <dir>', t('threads under this folder')).conflicts(['provider', 'minTurns']),
    )
    .addOption(
      new Option('--provider <id>', t('threads held with this model provider')).conflicts('minTurns'),
    )
    .option('--min-turns <number>', t('threads with fewer turns than this'))
    .option('--preview', t('only show the threads'))
    .option('-y, --yes', t('do not ask'))
    .action((flags: AddFlags) => addRule(cli, flags));

  rules
    .command('remove')
    .description(t('remove a rule and lift its exclusions'))
    .argument('<number>', t('the rule’s number in the list'))
    .action(async (number: string) => {
      if (!/^\d+$/.test(number)) cli.badUsage(t('Give the rule’s number, as "rules" lists it.'));
      printChange(cli, await cli.call('memories/removeRule', { id: Number(number) }));
    });
}

async function addRule(cli: Cli, flags: AddFlags): Promise<void> {
  const preview = await cli.call('memories/previewRule', { condition: conditionOf(cli, flags) });
  const lines = [
    ruleSentence(preview.condition),
    ...columns(preview.threads.map((thread) => [`  ${thread.id}`, stateLabel(thread.state), thread.title])),
    ...previewSentences(preview),
  ];
  if (flags.preview) return cli.print(preview, () => lines);
  await cli.confirm([...lines, t('Add this rule?')], flags);
  printChange(cli, await cli.call('memories/addRule', { condition: preview.condition }));
}

function conditionOf(cli: Cli, { folder, provider, minTurns }: AddFlags): Condition {
  if (folder) return { kind: 'folder', folder };
  if (provider) return { kind: 'provider', provider };
  if (minTurns === undefined) return cli.badUsage(t('Give one of --folder, --provider and --min-turns.'));
  const turns = Number(minTurns);
  return isTurnCount(turns)
    ? { kind: 'short', turns }
    : cli.badUsage(t('Give a whole number from {least} to {most}.', turnLimits));
}

function printChange(cli: Cli, change: RulesChange): void {
  cli.print(change, () => [...ruleLines(change.rules), ...rulesChangeSentences(change)]);
}

function ruleLines(rules: readonly Rule[]): string[] {
  return rules.length > 0
    ? columns(rules.map((rule) => [String(rule.id), ruleSentence(rule)]))
    : [t('No rules.')];
}
