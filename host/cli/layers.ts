import { t } from '@vscode/l10n';
import { Argument, type Command, Option } from 'commander';
import { say } from '../protocol/messages.ts';
import {
  destinations,
  type Promotion,
  type Proposal,
  roleNames,
  type SetUpPart,
  setUpParts,
} from '../protocol/proposals.ts';
import { sayNothingToAdd, saySaved } from '../protocol/wording/layer-labels.ts';
import type { Cli } from './cli.ts';
import { describeLayers, describeProposal } from './layers-output.ts';

interface ReviewFlags {
  yes?: boolean;
  dryRun?: boolean;
}

export function addCommands(program: Command, cli: Cli): void {
  program
    .command('layers')
    .description(t('show the instructions, knowledge, config and roles that apply in this folder'))
    .action(async () => {
      const layers = await cli.call('memories/layers', {});
      cli.print(layers, () => describeLayers(layers));
    });

  reviewed(program.command('promote'))
    .description(t('write a memory into AGENTS.md or the project’s knowledge'))
    .argument('<id>', t('the memory, as "list" gives it'))
    .addOption(new Option('--to <place>', t('where it goes')).choices(destinations).default('project'))
    .option('--text <text>', t('your own wording'))
    .option('--title <text>', t('for knowledge: its title'))
    .option('--scope <text>', t('for knowledge: where it holds'))
    .option('--evidence <text>', t('for knowledge: how it is known'))
    .option('--recheck <text>', t('for knowledge: when to check it again'))
    .option('--no-announce', t('for knowledge: do not add the line that tells Codex to read the index'))
    .action(async (id: string, flags: Omit<Promotion, 'id'> & ReviewFlags) => {
      const promotion = { ...flags, id };
      await review(cli, await cli.call('memories/promotePreview', promotion), flags, {
        save: (fingerprint) => cli.call('memories/promote', { ...promotion, fingerprint }),
        next: [t('To forget the memory now: codex-memories forget {id}', { id })],
      });
    });

  reviewed(program.command('set-up'))
    .description(t('add subagent roles, their limit and a knowledge folder to this project'))
    .addArgument(
      new Argument('[parts...]', t('what to add')).choices(setUpParts).default(setUpParts, t('all')),
    )
    .option('--model <name>', t('the model of the new roles (default: that of the parent thread)'))
    .action(async (parts: SetUpPart[], { model, ...flags }: { model?: string } & ReviewFlags) => {
      const setUp = {
        parts,
        models: model ? Object.fromEntries(roleNames.map((name) => [name, model])) : {},
      };
      await review(cli, await cli.call('memories/setUpPreview', setUp), flags, {
        save: (fingerprint) => cli.call('memories/setUp', { ...setUp, fingerprint }),
        next: [],
      });
    });
}

function reviewed(command: Command): Command {
  return command.option('--dry-run', t('only show the edit')).option('-y, --yes', t('save without asking'));
}

async function review(
  cli: Cli,
  proposal: Proposal,
  flags: ReviewFlags,
  { save, next }: { save: (fingerprint: string) => Promise<{ files: string[] }>; next: string[] },
): Promise<void> {
  const { edits, warnings, root } = proposal;
  if (edits.length === 0)
    return cli.print({ ...proposal, files: [] }, () => [sayNothingToAdd(), ...warnings.map(say)]);
  const preview = await describeProposal(proposal);
  if (flags.dryRun) return cli.print({ ...proposal, files: [] }, () => preview);
  cli.note(preview);
  await cli.confirm(t('Save this?'), flags);
  const { files } = await save(proposal.fingerprint);
  cli.print({ ...proposal, files }, () => [saySaved(files, root), ...next]);
}
