import { t } from '@vscode/l10n';
import type { Command } from 'commander';
import type { Cli } from './cli.ts';
import { describeLayers } from './layers-output.ts';

export function addCommands(program: Command, cli: Cli): void {
  program
    .command('layers')
    .description(t('show the instructions, knowledge, config and roles that apply in this folder'))
    .action(async () => {
      const layers = await cli.call('memories/layers', {});
      cli.print(layers, () => describeLayers(layers));
    });
}
