import { t } from '@vscode/l10n';
import { Disposable, type QuickPickItem, type TerminalOptions, TerminalProfile, window } from 'vscode';
import type { HostConnection } from '../../client/host-connection.ts';
import type { LaunchOptions } from '../../host/protocol/terminal.ts';
import type { Thread } from '../../host/protocol/threads.ts';
import { useOutcome } from '../../host/protocol/wording/terminal.ts';
import type { CurrentHost } from '../app/current-host.ts';
import { inform } from '../ui/dialogs.ts';
import { titleOn } from '../ui/picks.ts';
import { labelText, shortened } from '../ui/text.ts';
import { profileId } from './manifest.ts';

type Choices = Required<Pick<LaunchOptions, 'use' | 'contributes'>>;

export async function newThread(host: HostConnection): Promise<void> {
  const { settings } = await host.request('memories/status', {});
  const usual = { use: settings.use_memories.value, contributes: settings.generate_memories.value };
  const items = kindsOfThread().map((kind) => ({
    ...kind,
    description:
      kind.use === usual.use && kind.contributes === usual.contributes ? t('as in your settings') : '',
  }));
  const chosen = await window.showQuickPick(items, {
    title: titleOn(host, t('New Thread')),
    placeHolder: t('Choose what this one thread does with memories'),
  });
  if (!chosen) return;
  // An "off" is always the thread's own. An "on" that the settings give is left to them, and to the rules.
  const own = (choice: keyof Choices): boolean | undefined =>
    chosen[choice] && usual[choice] ? undefined : chosen[choice];
  await startThread(host, { use: own('use'), contributes: own('contributes') });
}

export async function startThread(host: HostConnection, choices: Partial<Choices>): Promise<void> {
  window.createTerminal(await terminalFor(host, choices)).show();
}

/** The terminal profile that starts a thread with no memories. */
export function provideNoMemoriesProfile(hosts: CurrentHost): Disposable {
  const choices = { use: false, contributes: false };
  return Disposable.from(
    window.registerTerminalProfileProvider(profileId, {
      provideTerminalProfile: async () => new TerminalProfile(await terminalFor(hosts.connection, choices)),
    }),
    // VS Code may leave the focus in the previous terminal, where a private message would go to another thread.
    window.onDidOpenTerminal(
      (terminal) => terminal.creationOptions.name === nameOf(choices) && terminal.show(),
    ),
  );
}

export async function resume(host: HostConnection, thread: Thread): Promise<void> {
  const { program, resumed } = await host.request('memories/launch', { resume: thread.id });
  const name = labelText(t('Codex: {title}', { title: shortened(thread.title, 30) }));
  window.createTerminal({ name, ...(await host.terminalOptions(program)) }).show();
  if (!resumed?.thread.pending?.includes('use')) return;
  // Without a button, VS Code cuts the text to one line.
  inform(useOutcome({ ...resumed, open: 'with-choice' }), { [t('OK')]: () => undefined });
}

async function terminalFor(host: HostConnection, choices: Partial<Choices>): Promise<TerminalOptions> {
  const { program } = await host.request('memories/launch', choices);
  return { name: nameOf(choices), ...(await host.terminalOptions(program)) };
}

function nameOf({ use, contributes }: Partial<Choices>): string {
  if (use === false) return contributes === false ? t('Codex (no memories)') : t('Codex (use off)');
  return contributes === false ? t('Codex (contribute off)') : 'Codex';
}

function kindsOfThread(): (QuickPickItem & Choices)[] {
  return [
    {
      label: `$(arrow-swap) ${t('Use and Contribute')}`,
      detail: t('It is given your memories, and Codex may learn from it.'),
      use: true,
      contributes: true,
    },
    {
      label: `$(arrow-down) ${t('Use Only')}`,
      detail: t('It is given your memories, and Codex learns nothing from it.'),
      use: true,
      contributes: false,
    },
    {
      label: `$(arrow-up) ${t('Contribute Only')}`,
      detail: t('It starts without your memories, and Codex may learn from it.'),
      use: false,
      contributes: true,
    },
    {
      label: `$(circle-slash) ${t('No Memories')}`,
      detail: t('It starts without your memories, and Codex learns nothing from it.'),
      use: false,
      contributes: false,
    },
  ];
}
