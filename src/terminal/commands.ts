import { t } from '@vscode/l10n';
import type { HostConnection } from '../../client/host-connection.ts';
import type { Thread } from '../../host/protocol/threads.ts';
import type { App, Commands } from '../app/app.ts';
import { namedThread, pickThread } from '../threads/current.ts';
import { showCitations, showGivenSummary } from './given.ts';
import { newThread, resume } from './launch.ts';
import type { manifest } from './manifest.ts';
import { toggleUse } from './toggle-use.ts';

interface Subject {
  thread?: Thread | null;
}

export function commandsOf(app: App): Commands<typeof manifest> {
  return {
    newThread,
    toggleUse: async (host, subject?: Subject) => {
      const thread = await namedThread(app, host, subject);
      if (thread) await toggleUse(host, thread);
    },
    resume: onRowOrPick(resume),
    showGivenSummary: onRowOrPick(showGivenSummary),
    showCitations: onRowOrPick(showCitations),
  };
}

function onRowOrPick(
  action: (host: HostConnection, thread: Thread) => Promise<void>,
): (host: HostConnection, subject?: Subject) => Promise<void> {
  return async (host, subject) => {
    const thread = subject?.thread ?? (await pickThread(host, t('Choose a thread')));
    if (thread) await action(host, thread);
  };
}
