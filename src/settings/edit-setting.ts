import { t } from '@vscode/l10n';
import { window } from 'vscode';
import type { HostConnection } from '../../client/host-connection.ts';
import { memoryKeys, type Scalar, settingKeys } from '../../host/protocol/config-keys.ts';
import { expectation, readValue } from '../../host/protocol/config-values.ts';
import type { SettingKey } from '../../host/protocol/settings.ts';
import { sayOrigin } from '../../host/protocol/wording/settings.ts';
import { labelText } from '../ui/text.ts';
import { report, sayNewValue, sayValue } from './report.ts';
import { reportGenerate } from './switches.ts';

export async function editSetting(host: HostConnection): Promise<void> {
  const { settings } = await host.request('memories/status', {});
  const items = settingKeys.map((key) => ({
    label: key,
    description: labelText(`${sayValue(settings[key].value)} · ${sayOrigin(settings[key].origin)}`),
    detail: memoryKeys[key].meaning(),
  }));
  const key = (await window.showQuickPick(items, { placeHolder: t('Choose a setting'), matchOnDetail: true }))
    ?.label;
  const value = key && (await askValue(key, settings[key].value));
  if (!key || value === undefined) return;

  const status = await host.request('memories/set', { key, value });
  if (key === 'generate_memories') await reportGenerate(host, status);
  else report(sayNewValue(key, status), status);
}

/** Null goes back to the default, and `undefined` cancels. */
async function askValue(key: SettingKey, current: Scalar | null): Promise<Scalar | null | undefined> {
  const spec = memoryKeys[key];
  if (spec.type === 'boolean' || spec.type === 'choice') {
    const choices: readonly Scalar[] = spec.type === 'choice' ? spec.choices : [true, false];
    const items = [
      ...choices.map((value) => ({
        label: String(value),
        value,
        description: value === current ? t('current') : '',
      })),
      { label: t('Default'), value: null, description: sayValue(spec.default) },
    ];
    return (await window.showQuickPick(items, { title: key, placeHolder: spec.meaning() }))?.value;
  }
  const typed = await window.showInputBox({
    title: key,
    value: String(current ?? ''),
    prompt: `${spec.meaning()} ${t('Leave it empty for the default: {value}.', { value: sayValue(spec.default) })}`,
    validateInput: (text) =>
      text.trim() && readValue(spec, text) === undefined ? expectation(key, spec) : null,
  });
  return typed === undefined ? undefined : typed.trim() || null;
}
