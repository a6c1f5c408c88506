import { t } from '@vscode/l10n';
import type { Scalar } from '../../host/protocol/config-keys.ts';
import { say } from '../../host/protocol/messages.ts';
import type { SettingKey, Status } from '../../host/protocol/settings.ts';
import { type Actions, inform } from '../ui/dialogs.ts';

/** Says what the host read back after a change, and whatever stands in its way. */
export function report(sentence: string, { outcome = [] }: Status, actions?: Actions): void {
  inform([sentence, ...outcome.map(say)].join(' '), actions);
}

export function sayNewValue(key: SettingKey, { settings }: Status): string {
  return t('{key} is now {value}.', { key, value: sayValue(settings[key].value) });
}

export function sayValue(value: Scalar | null): string {
  return value === null ? t('unset') : String(value);
}
