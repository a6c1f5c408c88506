import { t } from '@vscode/l10n';
import { env, Uri, window } from 'vscode';
import type { HostConnection } from '../../client/host-connection.ts';
import { inform } from './dialogs.ts';
import { startOfLine } from './lines.ts';

/** Opens a file outside the memory folders. A configured host's path means nothing here, so it is only named. */
export async function openHostFile(host: HostConnection, path: string, line = 1): Promise<void> {
  if (host.name === undefined) {
    await window.showTextDocument(Uri.file(path), { selection: startOfLine(line) });
  } else {
    inform(t('Open {path}, line {line}, on {host}.', { path, line, host: host.name }), {
      [t('Copy Path')]: () => env.clipboard.writeText(path),
    });
  }
}
