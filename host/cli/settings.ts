import { t } from '@vscode/l10n';
import type { Command } from 'commander';
import { isSettingKey, memoryKeys, settingKeys } from '../protocol/config-keys.ts';
import { say } from '../protocol/messages.ts';
import type { Resolved, SettingKey, Status } from '../protocol/settings.ts';
import { sayOrigin } from '../protocol/wording/settings.ts';
import type { Cli } from './cli.ts';
import { columns } from './output.ts';

export function addCommands(program: Command, cli: Cli): void {
  program
    .command('status')
    .description(t('show whether memories are on, and each setting with its origin'))
    .action(async () => {
      const status = await cli.call('memories/status', {});
      cli.print(status, () => describeStatus(status));
    });

  program
    .command('enable')
    .description(t('turn memories on'))
    .option('--from-now', t('keep earlier threads out of memories'))
    .option('-y, --yes', t('let Codex mine earlier threads, without asking'))
    .action((flags: EnableFlags) => enable(cli, flags));

  program
    .command('disable')
    .description(t('turn memories off; nothing is deleted'))
    .action(async () => {
      const status = await cli.call('memories/disable', {});
      report(cli, status, [
        headline(status),
        t('Threads that are open keep their setting. What is stored stays.'),
      ]);
    });

  program
    .command('set')
    .description(t('change a memory setting'))
    .argument('<key>', t('as under [memories], such as use_memories'))
    .argument('[value]')
    .option('--project', t('write it to the project’s .codex/config.toml'))
    .option('--unset', t('remove the key, in place of a value'))
    .addHelpText('after', () =>
      ['', ...columns(settingKeys.map((key) => [`  ${key}`, memoryKeys[key].meaning()]))].join('\n'),
    )
    .action((key: string, value: string | undefined, flags: SetFlags) => set(cli, key, value, flags));
}

interface EnableFlags {
  fromNow?: boolean;
  yes?: boolean;
}

interface SetFlags {
  project?: boolean;
  unset?: boolean;
}

async function enable(cli: Cli, { fromNow, yes }: EnableFlags): Promise<void> {
  if (!fromNow && !yes && !cli.json) await announceMining(cli);
  const status = await cli.call('memories/enable', { fromNow });
  report(cli, status, [headline(status)]);
}

/** Says first what Codex will do. A person at a terminal may still choose otherwise; a script is not held up. */
async function announceMining(cli: Cli): Promise<void> {
  if ((await cli.call('memories/status', {})).enabled) return;
  // An unreadable database must not stand in the way of a setting.
  const preview = await cli.call('memories/enablePreview', {}).catch(() => undefined);
  if (!preview || preview.threads === 0) return;
  const warning = [
    t(
      'Codex will mine your threads of the last {days} days, on your quota. Threads that it can mine now: {threads}.',
      { ...preview },
    ),
    t('To keep them out, run "codex-memories enable --from-now".'),
  ];
  if (process.stdin.isTTY) await cli.confirm([...warning, t('Enable memories for these threads too?')], {});
  else cli.note(warning);
}

async function set(
  cli: Cli,
  key: string,
  value: string | undefined,
  { project, unset = false }: SetFlags,
): Promise<void> {
  if (unset !== (value === undefined)) cli.badUsage(t('Give either a value or --unset.'));
  const status = await cli.call('memories/set', { key, value: value ?? null, project });
  const name = key.replace(/^memories\./, '');
  const lines = isSettingKey(name) ? columns([settingRow(status, name)]) : describeStatus(status);
  if (name === 'generate_memories' && !status.settings[name].value) {
    lines.push(t('Codex still mines earlier threads. "codex-memories threads --all" shows those that wait.'));
  }
  report(cli, status, lines);
}

function report(cli: Cli, status: Status, lines: string[]): void {
  cli.print(status, () => [...lines, ...(status.outcome ?? []).map(say)]);
}

function describeStatus(status: Status): string[] {
  const { store, codex, notices } = status;
  const place = `${store.root} (${store.version})`;
  return [
    headline(status),
    '',
    ...columns([
      [t('Store'), store.exists ? place : t('{place}, not created yet', { place })],
      [t('Config'), status.configFile],
      ['Codex', codex ? [codex.path, codex.version && `(${codex.version})`].join(' ') : t('not found')],
    ]),
    '',
    ...columns(settingKeys.map((key) => settingRow(status, key))),
    ...(notices.length > 0 ? ['', ...notices.map(say)] : []),
  ];
}

function headline({ enabled, feature }: Status): string {
  const origin = source(feature);
  return enabled
    ? t('Memories are on ({origin}).', { origin })
    : t('Memories are off ({origin}).', { origin });
}

function settingRow({ settings }: Status, key: SettingKey): string[] {
  return [key, String(settings[key].value ?? '-'), source(settings[key])];
}

function source({ origin, file }: Resolved<unknown>): string {
  return file === undefined || origin === 'user' ? sayOrigin(origin) : `${sayOrigin(origin)}: ${file}`;
}
