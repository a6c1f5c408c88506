import { t } from '@vscode/l10n';
import { commands, type QuickPickItem, window } from 'vscode';
import { say } from '../../host/protocol/messages.ts';
import type { Resolved, Status } from '../../host/protocol/settings.ts';
import type { Thread } from '../../host/protocol/threads.ts';
import { sayOrigin } from '../../host/protocol/wording/settings.ts';
import { stateSentence } from '../../host/protocol/wording/thread-state.ts';
import type { Alert } from '../app/alerts.ts';
import type { Snapshot } from '../app/live-status.ts';
import { remedyFor } from '../ui/failures.ts';
import { separator, titleOn } from '../ui/picks.ts';
import { labelText, shortened } from '../ui/text.ts';
import { onOff, sayContribute, sayUse } from './choices.ts';

interface Control extends QuickPickItem {
  command?: string;
}

/** One pick with every toggle. A choice acts on the host and thread that it named, whatever is current by then. */
export async function showControls(snapshot: Snapshot, alerts: readonly Alert[]): Promise<void> {
  const thread = snapshot.kind === 'ready' ? snapshot.thread : null;
  const chosen = await window.showQuickPick([...controlsOf(snapshot, alerts), ...hostControls(snapshot)], {
    title: titleOn(snapshot.host, t('Codex Memories')),
    placeHolder: t('Choose what to change'),
  });
  if (chosen?.command) await commands.executeCommand(chosen.command, { host: snapshot.host, thread });
}

function controlsOf(snapshot: Snapshot, alerts: readonly Alert[]): Control[] {
  if (snapshot.kind === 'connecting') return [];
  if (snapshot.kind === 'down') {
    return [{ ...control('refresh', t('Try Now'), 'reconnect'), detail: labelText(say(snapshot.reason)) }];
  }
  if (snapshot.kind === 'failed') {
    const { label, command } = remedyFor(snapshot.reason) ?? {
      label: t('Show Log'),
      command: 'codexMemories.showLog',
    };
    return [{ label: `$(warning) ${label}`, detail: labelText(say(snapshot.reason)), command }];
  }
  const { status, thread } = snapshot;
  return [
    ...alerts.map(({ severity, text, command }) => ({ label: `$(${severity}) ${labelText(text)}`, command })),
    ...(status.enabled && thread ? threadControls(thread) : []),
    ...(status.enabled ? globalControls(status) : [control('play', t('Enable Memories'), 'enable')]),
    control('settings-gear', t('Edit a Memory Setting…'), 'editSetting'),
  ];
}

function threadControls(thread: Thread): Control[] {
  const title = labelText(shortened(thread.title, 50));
  return [
    separator(t('this thread')),
    {
      ...control('arrow-up', t('Contribute: {state}', { state: sayContribute(thread) }), 'toggleContribute'),
      description: title,
      detail: labelText(stateSentence(thread)),
    },
    {
      ...control('arrow-down', t('Use: {state}', { state: sayUse(thread) }), 'toggleUse'),
      description: title,
    },
  ];
}

function globalControls({ settings }: Status): Control[] {
  const toggle = (label: string, { value, origin }: Resolved<boolean>, command: string): Control => ({
    ...control(
      value ? 'pass-filled' : 'circle-large',
      t('{setting}: {state}', { setting: label, state: onOff(value) }),
      command,
    ),
    description: sayOrigin(origin),
  });
  return [
    separator(t('new threads')),
    toggle(t('Use Memories'), settings.use_memories, 'toggleGlobalUse'),
    toggle(t('Generate Memories'), settings.generate_memories, 'toggleGlobalGenerate'),
    toggle(t('Exclude External Context'), settings.disable_on_external_context, 'toggleExternalContext'),
    control('add', t('New Thread…'), 'newThread'),
    separator(),
    control('circle-slash', t('Disable Memories'), 'disable'),
  ];
}

function hostControls({ host, kind }: Snapshot): Control[] {
  return [
    separator(),
    ...(kind === 'ready' || kind === 'failed'
      ? [
          control('dashboard', t('Show Overview'), 'showOverview'),
          control('pulse', t("Why Aren't Memories Working?"), 'doctor'),
        ]
      : []),
    control('folder', t('Show Memory Folder'), 'showFolder'),
    ...(host.name && kind === 'ready'
      ? [control('root-folder', t('Choose a Project on the Host…'), 'chooseProject')]
      : []),
    control('remote', t('Connect to Host…'), 'connect'),
  ];
}

function control(icon: string, label: string, command: string): Control {
  return { label: `$(${icon}) ${label}`, command: `codexMemories.${command}` };
}
