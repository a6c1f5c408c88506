import { t } from '@vscode/l10n';
import type { HostConnection } from '../../client/host-connection.ts';
import type { UseReport } from '../../host/protocol/terminal.ts';
import type { Thread } from '../../host/protocol/threads.ts';
import { useOutcome } from '../../host/protocol/wording/terminal.ts';
import { type Actions, inform } from '../ui/dialogs.ts';
import { resume, startThread } from './launch.ts';

export async function toggleUse(host: HostConnection, { id: threadId }: Thread): Promise<void> {
  const before = await host.request('memories/useReport', { threadId });
  const after = await host.request('memories/use', { threadId, use: !before.uses });
  inform(useOutcome(after), {
    ...waysForward(host, after),
    [t('Undo')]: () => host.request('memories/use', { threadId, use: before.thread.use ?? null }),
  });
}

function waysForward(host: HostConnection, { thread, open }: UseReport): Actions {
  if (!thread.pending?.includes('use')) return {};
  return {
    ...(open !== 'with-choice' && { [t('Resume')]: () => resume(host, thread) }),
    ...(!thread.use && { [t('New Thread Without Memories')]: () => startThread(host, { use: false }) }),
  };
}
