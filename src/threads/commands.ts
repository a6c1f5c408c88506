import { t } from '@vscode/l10n';
import { env } from 'vscode';
import type { HostConnection } from '../../client/host-connection.ts';
import { type Thread, wantsToContribute } from '../../host/protocol/threads.ts';
import type { App, Commands } from '../app/app.ts';
import { openMemoryFile } from '../folder/uri.ts';
import { inform } from '../ui/dialogs.ts';
import { setContribute } from './contribute.ts';
import { namedThread, pickThread } from './current.ts';
import type { manifest } from './manifest.ts';
import type { ThreadNode } from './nodes.ts';
import type { ThreadFilter, ThreadsView } from './view.ts';

export function commandsOf(app: App, view: ThreadsView): Commands<typeof manifest> {
  const pin = async (host: HostConnection, threadId: string | undefined): Promise<void> => {
    await app.status.pin(host, threadId);
    view.refresh();
  };

  return {
    toggleContribute: async (host, subject?: { thread?: Thread | null }) => {
      const thread = await namedThread(app, host, subject);
      if (thread) await setContribute(host, [thread], !wantsToContribute(thread));
    },
    excludeThreads: (host, row: ThreadNode, rows?: Partial<ThreadNode>[]) =>
      setContribute(host, selectedThreads(row, rows), false),
    includeThreads: (host, row: ThreadNode, rows?: Partial<ThreadNode>[]) =>
      setContribute(host, selectedThreads(row, rows), true),
    openRecap,
    pinThread: (host, row: ThreadNode) => pin(host, row.thread.id),
    unpinThread: (host) => pin(host, undefined),
    chooseThread: async (host) => {
      const thread = await pickThread(host, t('Choose the thread that “This Thread” means'));
      if (!thread) return;
      await pin(host, thread.id);
      inform(t('“{title}” stays the current thread until you unpin it.', { title: thread.title }), {
        [t('Unpin')]: () => pin(host, undefined),
      });
    },
    copyThreadId: (_host, row: ThreadNode, rows?: Partial<ThreadNode>[]) =>
      env.clipboard.writeText(
        selectedThreads(row, rows)
          .map((thread) => thread.id)
          .join('\n'),
      ),
    showThreads: (_host, { threadId, ...filter }: ThreadFilter & { threadId?: string } = {}) =>
      view.show(threadId === undefined ? filter : { ids: [threadId] }),
    filterThreads: (host) => view.pickStates(host),
    clearThreadFilter: () => view.setFilter({}),
  };
}

/** VS Code passes the selection only if the clicked row is part of it. It may hold rows of other kinds. */
function selectedThreads(row: ThreadNode, rows: Partial<ThreadNode>[] = [row]): Thread[] {
  return rows.flatMap((selected) => selected.thread ?? []);
}

async function openRecap(host: HostConnection, { thread }: ThreadNode): Promise<void> {
  const { recap } = await host.request('memories/recap', { threadId: thread.id });
  if (recap) await openMemoryFile(host, recap.store, recap.file);
  else inform(t('The memory folder holds no recap of “{title}”.', { title: thread.title }));
}
