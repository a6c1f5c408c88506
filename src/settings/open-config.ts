import { t } from '@vscode/l10n';
import type { HostConnection } from '../../client/host-connection.ts';
import { isFailure } from '../../host/protocol/failure.ts';
import { inform } from '../ui/dialogs.ts';
import { openHostFile } from '../ui/host-files.ts';

/** Opens the user's config or, while one of Codex's configs is broken, that one at its error. */
export async function openConfig(host: HostConnection): Promise<void> {
  try {
    const { configFile } = await host.request('memories/status', {});
    await openHostFile(host, configFile).catch(() =>
      inform(t('{file} does not exist yet.', { file: configFile })),
    );
  } catch (error) {
    if (!isFailure(error) || error.reason.code !== 'config-invalid') throw error;
    await openHostFile(host, error.reason.file, error.reason.line);
  }
}
