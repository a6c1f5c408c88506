import { t } from '@vscode/l10n';
import type { HostConnection } from '../../client/host-connection.ts';
import { describeReset } from '../../host/protocol/wording/transfer.ts';
import { runChange } from '../changes/report.ts';
import { ask } from '../ui/dialogs.ts';

export async function reset(host: HostConnection): Promise<void> {
  const detail = describeReset(await host.request('memories/resetPreview', {})).join('\n\n');
  const question = host.name
    ? t('Reset all memories on {host}?', { host: host.name })
    : t('Reset all memories?');
  if (await ask(question, detail, { reset: t('Reset') }))
    await runChange(host, t('Resetting'), (options) => host.request('memories/reset', {}, options));
}
