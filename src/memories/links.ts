import { t } from '@vscode/l10n';
import { type DocumentLink, type DocumentLinkProvider, Range, Uri } from 'vscode';
import type { CurrentHost } from '../app/current-host.ts';
import { locationOf, memoryUri } from '../folder/uri.ts';

/** In an open memory file, a file's name opens it, and a thread's id opens its recap or else shows the thread. */
export function linkProvider(hosts: CurrentHost): DocumentLinkProvider {
  return {
    async provideDocumentLinks({ uri }) {
      const location = locationOf(uri);
      const host = hosts.connection;
      if (location?.hostId !== host.id) return [];
      const { links } = await host.request('memories/links', {
        folder: location.folder,
        file: location.file,
      });
      return links.map(({ line, column, length, file, threadId }): DocumentLink => {
        const range = new Range(line - 1, column, line - 1, column + length);
        if (file === undefined) return { range, target: threadUri(threadId), tooltip: t('Show the thread') };
        const tooltip = threadId ? t('Open the thread’s recap') : t('Open the file');
        return { range, target: memoryUri(host, location.folder, file), tooltip };
      });
    },
  };
}

function threadUri(threadId: string | undefined): Uri {
  return Uri.from({
    scheme: 'command',
    path: 'codexMemories.showThreads',
    query: JSON.stringify([{ threadId }]),
  });
}
