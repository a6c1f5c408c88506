import { t } from '@vscode/l10n';
import type { HostConnection } from '../../client/host-connection.ts';
import { describeReset } from '../../host/protocol/wording/transfer.ts';
import { runChange } from '../changes/report.ts';
import { ask } from '../ui/dialogs.ts';

export async function reset(host: HostConnection): Promise<void> {
  const detail = describeReset(await host.request('memories/resetPreview', {})).join('\n\n');
  if (await ask(t('Reset all memories?'), detail, { reset: t('Reset') }))
    await runChange(host, t('Resetting'), (options) => host.request('memories/reset', {}, options));
}
