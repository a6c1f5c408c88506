import { t } from '@vscode/l10n';
import { window } from 'vscode';
import type { HostConnection } from '../../client/host-connection.ts';
import { report } from '../settings/report.ts';
import { onOff } from '../status/choices.ts';
import { inform } from '../ui/dialogs.ts';
import { labelText } from '../ui/text.ts';

export const defaultKeys = ['use_memories', 'generate_memories'] as const;
export type DefaultKey = (typeof defaultKeys)[number];

export function defaultLabel(key: DefaultKey, value: boolean): string {
  const state = onOff(value);
  return key === 'use_memories'
    ? t('Use in this project: {state}', { state })
    : t('Generate in this project: {state}', { state });
}

/** Writes to the project's `.codex/config.toml`. The host says so if Codex will ignore that file. */
export async function setProjectDefault(
  host: HostConnection,
  { cwd = host.cwd, key: given }: { cwd?: string; key?: DefaultKey } = {},
): Promise<void> {
  if (cwd === undefined) return inform(t('Open a project’s folder first.'));
  const title = labelText(cwd);
  const { settings } = await host.request('memories/status', { cwd });
  const keys = defaultKeys.map((key) => ({ key, label: defaultLabel(key, settings[key].value) }));
  const key =
    given ?? (await window.showQuickPick(keys, { title, placeHolder: t('Choose what to change') }))?.key;
  if (!key) return;

  const values = [
    ...[true, false].map((value) => ({ value, label: onOff(value) })),
    { value: null, label: t('No default of its own') },
  ];
  const chosen = await window.showQuickPick(values, {
    title,
    placeHolder: t('For new threads in this project'),
  });
  if (!chosen) return;
  const status = await host.request('memories/set', { cwd, key, value: chosen.value, project: true });
  const isIgnored = status.outcome?.some(({ code }) => code === 'project-ignored');
  report(
    isIgnored
      ? t('The default is saved, but has no effect yet.')
      : `${defaultLabel(key, status.settings[key].value)}.`,
    status,
  );
}
