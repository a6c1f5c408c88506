import { t } from '@vscode/l10n';
import { MarkdownString } from 'vscode';
import { settingKeys } from '../../host/protocol/config-keys.ts';
import { say } from '../../host/protocol/messages.ts';
import type { SettingKey, Status } from '../../host/protocol/settings.ts';
import type { Thread } from '../../host/protocol/threads.ts';
import { sayOrigin } from '../../host/protocol/wording/settings.ts';
import { stateSentence } from '../../host/protocol/wording/thread-state.ts';
import type { Snapshot } from '../app/live-status.ts';
import { markdownText, tooltip } from '../ui/text.ts';
import { sayContribute, sayUse } from './choices.ts';

/** The other settings are listed once they leave their default. */
const alwaysListed: readonly SettingKey[] = [
  'use_memories',
  'generate_memories',
  'disable_on_external_context',
];

export function statusTooltip(snapshot: Snapshot): MarkdownString {
  if (snapshot.kind === 'connecting') return tooltip(t('Codex Memories'), t('Connecting to the host…'));
  if (snapshot.kind !== 'ready') return tooltip(t('Codex Memories'), say(snapshot.reason));
  const { status, thread, threadProblem, host } = snapshot;
  const notices = [
    ...(status.codex ? [] : [{ code: 'codex-missing' } as const]),
    ...(threadProblem ? [threadProblem] : []),
    ...status.notices,
  ];
  const sections = [
    ...(status.enabled && thread ? [threadSection(thread)] : []),
    settingsSection(status),
    hostSection(status, host.name),
    ...notices.map((notice) => markdownText(say(notice))),
  ];
  return new MarkdownString(sections.join('\n\n---\n\n'));
}

function threadSection(thread: Thread): string {
  const choices = t('Contribute: {contribute} · Use: {use}', {
    contribute: sayContribute(thread),
    use: sayUse(thread),
  });
  const heading = tooltip(t('This thread: {title}', { title: thread.title })).value;
  return [heading, ...[choices, stateSentence(thread)].map(markdownText)].join('  \n');
}

function settingsSection({ feature, settings }: Status): string {
  const listed = settingKeys.filter(
    (key) => alwaysListed.includes(key) || settings[key].origin !== 'default',
  );
  const rows = [
    ['features.memories', feature] as const,
    ...listed.map((key) => [key, settings[key]] as const),
  ];
  return table(
    [t('For new threads'), t('Value'), t('From')],
    rows.map(([key, { value, origin }]) => [key, String(value), sayOrigin(origin)]),
  );
}

function hostSection({ host, codex, store }: Status, name: string | undefined): string {
  return table(
    [t('Host'), name ? `${name} (${host.name})` : host.name],
    [
      [t('Codex'), codex ? (codex.version ?? t('version unknown')) : t('not found')],
      [t('Project'), host.cwd],
      [t('Store'), `${store.version} · ${store.root}`],
    ],
  );
}

function table(header: readonly string[], rows: readonly (readonly string[])[]): string {
  const line = (cells: readonly string[]): string => `| ${cells.map(markdownText).join('&emsp; | ')} |`;
  return [line(header), `|${header.map(() => ':--|').join('')}`, ...rows.map(line)].join('\n');
}
