import { t } from '@vscode/l10n';
import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { reasonOf } from '../protocol/failure.ts';
import { say } from '../protocol/messages.ts';
import { Cli } from './cli.ts';
import * as changes from './changes.ts';
import * as health from './health.ts';
import * as layers from './layers.ts';
import * as memories from './memories.ts';
import * as rules from './rules.ts';
import * as secrets from './secrets.ts';
import * as settings from './settings.ts';
import * as terminal from './terminal.ts';
import * as threads from './threads.ts';
import * as transfer from './transfer.ts';
import * as update from './update.ts';

const commandGroups = [
  settings,
  threads,
  rules,
  terminal,
  update,
  memories,
  secrets,
  changes,
  transfer,
  layers,
  health,
];

function createProgram(): Command {
  // Commander would read a text such as `-Verbose is banned` as -V with more flags after it.
  const hasTextLikeFlag = process.argv.some((word) => /^-V./s.test(word));
  return new Command('codex-memories')
    .description(t('See and control what Codex remembers.'))
    .version(version, hasTextLikeFlag ? '--version' : '-V, --version')
    .option('--home <dir>', t('Codex’s home (default: $CODEX_HOME, else ~/.codex)'))
    .option('--cwd <dir>', t('the project whose config applies (default: this folder)'))
    .option('--codex <path>', t('the Codex program (default: the one on PATH)'))
    .option('--json', t('print JSON for scripts'))
    .exitOverride();
}

/** Says what went wrong, and gives the exit code. */
function report(error: unknown, program: Command, cli: Cli): number {
  const printJson = (code: string, message: string): void => {
    if (cli.json) cli.print({ error: { code, message } }, () => message);
  };
  if (error instanceof CommanderError) {
    if (error.exitCode === 0) return 0;
    printJson('bad-usage', error.code === 'commander.help' ? program.description() : error.message);
    return 2;
  }
  const reason = reasonOf(error);
  cli.note(say(reason));
  printJson(reason.code, say(reason));
  return reason.code === 'bad-request' ? 2 : 1;
}

export async function runProgram(): Promise<void> {
  const program = createProgram();
  const cli = new Cli(program);
  for (const group of commandGroups) group.addCommands(program, cli);
  program
    .command('serve')
    .description(t('run the host for an editor'))
    .requiredOption('--stdio', t('speak JSON-RPC with LSP framing on stdin and stdout'))
    .action(async () => (await import('../server.ts')).serve(cli.hostOptions));

  try {
    await program.parseAsync();
  } catch (error) {
    process.exitCode = report(error, program, cli);
  } finally {
    await cli.close();
  }
}
