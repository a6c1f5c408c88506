import { t } from '@vscode/l10n';
import { window } from 'vscode';
import type { HostConnection } from '../../client/host-connection.ts';
import type { Thread } from '../../host/protocol/threads.ts';
import { stateSentence } from '../../host/protocol/wording/thread-state.ts';
import type { App } from '../app/app.ts';
import { labelText } from '../ui/text.ts';
import { iconOf } from './nodes.ts';

const mostOffered = 500;

/** The thread that a command was run on, else the one that the status bar names, else one that the user picks. */
export async function namedThread(
  app: App,
  host: HostConnection,
  subject: { thread?: Thread | null } | undefined,
): Promise<Thread | undefined> {
  const { snapshot } = app.status;
  const current = snapshot.host === host && snapshot.kind === 'ready' ? snapshot.thread : null;
  return (
    subject?.thread ?? current ?? pickThread(host, t('This workspace has no thread yet. Choose another'))
  );
}

export async function pickThread(host: HostConnection, placeHolder: string): Promise<Thread | undefined> {
  const { threads } = await host.request('memories/threads', { all: true });
  const items = threads.slice(0, mostOffered).map((thread) => ({
    thread,
    label: labelText(thread.title),
    description: labelText(thread.cwd),
    detail: stateSentence(thread),
    iconPath: iconOf(thread.state),
  }));
  const chosen = await window.showQuickPick(items, {
    placeHolder: items.length > 0 ? placeHolder : t('Codex has no threads on this host yet'),
    matchOnDescription: true,
  });
  return chosen?.thread;
}
