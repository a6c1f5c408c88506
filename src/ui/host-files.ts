import { t } from '@vscode/l10n';
import { env, Range, Uri, window } from 'vscode';
import type { HostConnection } from '../../client/host-connection.ts';
import { inform } from './dialogs.ts';

/** Opens a file outside the memory folders. A configured host's path means nothing here, so it is only named. */
export async function openHostFile(host: HostConnection, path: string, line = 1): Promise<void> {
  if (host.name === undefined) {
    await window.showTextDocument(Uri.file(path), { selection: new Range(line - 1, 0, line - 1, 0) });
  } else {
    inform(t('Open {path}, line {line}, on {host}.', { path, line, host: host.name }), {
      [t('Copy Path')]: () => env.clipboard.writeText(path),
    });
  }
}
