import { homedir } from 'node:os';
import { t } from '@vscode/l10n';
import { commands, env, type QuickPickItem, window } from 'vscode';
import { interactive, isSsh, wordsOf } from '../../client/command-line.ts';
import type { HostConnection } from '../../client/host-connection.ts';
import { sshAliases } from '../../client/ssh-config.ts';
import { type HostEntry, type HostTarget, remoteTarget } from '../../client/target.ts';
import { reasonOf } from '../../host/protocol/failure.ts';
import { say } from '../../host/protocol/messages.ts';
import { type Actions, complain } from '../ui/dialogs.ts';
import { separator } from '../ui/picks.ts';
import { labelText } from '../ui/text.ts';
import { configuredTargets, saveHost, targetNamed } from './targets.ts';

interface HostItem extends QuickPickItem {
  target?: HostTarget;
}

export async function pickHost(current: HostConnection): Promise<HostTarget | undefined> {
  const configured = configuredTargets();
  const aliases = (await sshAliases()).filter((alias) => configured.every(({ name }) => name !== alias));
  const itemOf = (target: HostTarget, description?: string): HostItem => {
    const icon = target.name === current.name ? 'check' : target.name ? 'remote' : 'vm';
    return { label: `$(${icon}) ${labelText(target.name ?? t('Local'))}`, description, target };
  };
  const items: HostItem[] = [
    itemOf(targetNamed(undefined), env.remoteName ? t('where this window’s files are') : t('this machine')),
    separator(t('settings')),
    ...configured.map((target) => itemOf(target, labelText(describe(target)))),
    separator('~/.ssh/config'),
    ...aliases.map((name) => itemOf(remoteTarget({ name, ssh: name }))),
    separator(),
    { label: `$(add) ${t('Add…')}`, alwaysShow: true },
  ];
  const chosen = await window.showQuickPick(items, {
    title: t('Connect to Host'),
    placeHolder: t('Choose the machine whose Codex to show'),
    matchOnDescription: true,
  });
  return chosen && (chosen.target ?? addHost(configured));
}

function describe({ route }: HostTarget): string {
  if (route.kind === 'invalid') return say(route.reason);
  return route.kind === 'remote' ? route.prefix.filter((word) => word !== '--').join(' ') : '';
}

async function addHost(configured: HostTarget[]): Promise<HostTarget | undefined> {
  const title = t('Add a Host');
  const typed = await window.showInputBox({
    title,
    prompt: t('An ssh destination, or a command that runs its arguments on the host.'),
    placeHolder: 'me@devbox   ·   docker exec -i my-container   ·   wsl -e',
    ignoreFocusOut: true,
  });
  const [first, ...rest] = wordsOf(typed ?? '');
  if (!first) return undefined;
  const name = await window.showInputBox({
    title,
    prompt: t('A name for it, which the status bar will show.'),
    value: (rest.findLast((word) => !word.startsWith('-')) ?? first).replace(/^.*@/, ''),
    ignoreFocusOut: true,
    validateInput: (text) =>
      configured.some((target) => target.name === text.trim()) ? t('Another host has that name.') : undefined,
  });
  if (!name?.trim()) return undefined;
  const entry: HostEntry = {
    name: name.trim(),
    ...(rest.length > 0 ? { command: [first, ...rest] } : { ssh: first }),
  };
  await saveHost(entry);
  return remoteTarget(entry);
}

/** Tells the user, who has just asked for this host, if it can't be had. Later retries are silent. */
export async function reportConnecting(host: HostConnection): Promise<void> {
  const reason = await host.ready().catch(reasonOf);
  if (!reason || reason.code === 'host-switched') return;
  const { route } = host.target;
  const actions: Actions = {};
  if (route.kind === 'remote' && isSsh(route.prefix) && reason.code === 'ssh-host-key-unknown') {
    actions[t('Log In from a Terminal')] = () => logIn(host, route.prefix);
  } else if (/^(?:node-|launcher-|host-invalid|host-unknown)/.test(reason.code)) {
    actions[t('Open Settings')] = () => commands.executeCommand('codexMemories.openSettings');
  }
  actions[t('Try Again')] = () => commands.executeCommand('codexMemories.reconnect', { host });
  const text = host.name ? t('{host}: {problem}', { host: host.name, problem: say(reason) }) : say(reason);
  complain(text, actions);
}

/** ssh asks its own question there. The login ends by itself, and the link is then tried again. */
function logIn(host: HostConnection, prefix: readonly string[]): void {
  const [shellPath, ...shellArgs] = interactive(prefix, ['exit']);
  const terminal = window.createTerminal({
    name: 'ssh',
    shellPath,
    shellArgs,
    cwd: homedir(),
    isTransient: true,
  });
  const closing = window.onDidCloseTerminal((closed) => {
    if (closed !== terminal) return;
    closing.dispose();
    void commands.executeCommand('codexMemories.reconnect', { host });
  });
  terminal.show();
}
