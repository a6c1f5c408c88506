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

/**
 * VS Code's Markdown support makes `[x](command:…)` a link that runs the command. Where links overlap, an
 * extension's own wins, so each such link gets one in its place that leads nowhere else.
 */
export const commandLinkGuard: DocumentLinkProvider = {
  provideDocumentLinks: (document) =>
    Array.from(document.getText().matchAll(/\bcommand:(?=\S)/gi), ({ 0: scheme, index }) => {
      const start = document.positionAt(index);
      return {
        range: new Range(start, start.translate(0, scheme.length)),
        target: document.uri.with({ fragment: `L${start.line + 1},${start.character + 1}` }),
        tooltip: t('Commands in memories are never run'),
      };
    }),
};
