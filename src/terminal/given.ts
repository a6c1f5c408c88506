import { t } from '@vscode/l10n';
import { commands, type Disposable, type QuickPickItem, Uri, window, workspace } from 'vscode';
import type { HostConnection } from '../../client/host-connection.ts';
import type { ThreadMemories } from '../../host/protocol/terminal.ts';
import type { Thread } from '../../host/protocol/threads.ts';
import {
  citationRemarks,
  citedPlace,
  noCitations,
  summariesText,
} from '../../host/protocol/wording/terminal.ts';
import type { CurrentHost } from '../app/current-host.ts';
import { openMemoryFile } from '../folder/uri.ts';
import { inform } from '../ui/dialogs.ts';
import { separator } from '../ui/picks.ts';
import { schemes } from '../ui/schemes.ts';
import { labelText, shortened } from '../ui/text.ts';

const scheme = schemes.givenToThread;

export function provideGivenSummaries(hosts: CurrentHost): Disposable {
  return workspace.registerTextDocumentContentProvider(scheme, {
    provideTextDocumentContent: async ({ authority, path }) => {
      const threadId = path.split('/')[1] ?? '';
      return summariesText(await hosts.withId(authority).request('memories/threadMemories', { threadId }));
    },
  });
}

export async function showGivenSummary(host: HostConnection, { id, title }: Thread): Promise<void> {
  const memories = await host.request('memories/threadMemories', { threadId: id });
  if (memories.summaries.length === 0) return inform(summariesText(memories));
  const name = t('Given to {title}', { title: shortened(title, 40) }).replace(/[/\\]/g, ' ');
  // VS Code keeps a document's text, so a thread that has moved on gets another address.
  const query = `${memories.summaries.length}-${memories.holdsSummary}`;
  await window.showTextDocument(Uri.from({ scheme, authority: host.id, path: `/${id}/${name}.txt`, query }));
}

export async function showCitations(host: HostConnection, { id }: Thread): Promise<void> {
  const memories = await host.request('memories/threadMemories', { threadId: id });
  if (memories.citations.length + memories.citedThreads.length === 0) return inform(noCitations(memories));
  const chosen = await window.showQuickPick(citedItems(host, memories), {
    title: labelText(t('Cited by “{title}”', { title: memories.thread.title })),
    placeHolder: t('Lines are as the model gave them, and may have moved since'),
    matchOnDetail: true,
  });
  await chosen?.open?.();
}

function citedItems(
  host: HostConnection,
  { citations, citedThreads }: ThreadMemories,
): (QuickPickItem & { open?: () => unknown })[] {
  return [
    separator(t('memory files')),
    ...citations.map((cited) => ({
      label: `$(file) ${labelText(citedPlace(cited))}`,
      description: citationRemarks(cited),
      detail: labelText(cited.note),
      open: () =>
        cited.store
          ? openMemoryFile(host, cited.store, cited.file, cited.lineStart)
          : inform(t('The memory folder has no file {file}.', { file: cited.file })),
    })),
    separator(t('threads')),
    ...citedThreads.map((thread) => ({
      label: `$(comment-discussion) ${labelText(thread.title)}`,
      open: () => commands.executeCommand('codexMemories.openRecap', { host, thread }),
    })),
  ];
}
