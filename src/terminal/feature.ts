import { t } from '@vscode/l10n';
import type { HostConnection } from '../../client/host-connection.ts';
import type { Thread } from '../../host/protocol/threads.ts';
import type { App } from '../app/app.ts';
import { namedThread, pickThread } from '../threads/current.ts';
import { provideGivenSummaries, showCitations, showGivenSummary } from './given.ts';
import { newThread, provideNoMemoriesProfile, resume } from './launch.ts';
import { manifest } from './manifest.ts';
import { toggleUse } from './toggle-use.ts';

interface Subject {
  thread?: Thread | null;
}

export function activate(app: App): void {
  app.commands(manifest, {
    newThread,
    toggleUse: async (host, subject?: Subject) => {
      const thread = await namedThread(app, host, subject);
      if (thread) await toggleUse(host, thread);
    },
    resume: onRowOrPick(resume),
    showGivenSummary: onRowOrPick(showGivenSummary),
    showCitations: onRowOrPick(showCitations),
  });
  app.keep(provideGivenSummaries(app.hosts), provideNoMemoriesProfile(app.hosts));
}

function onRowOrPick(
  action: (host: HostConnection, thread: Thread) => Promise<void>,
): (host: HostConnection, subject?: Subject) => Promise<void> {
  return async (host, subject) => {
    const thread = subject?.thread ?? (await pickThread(host, t('Choose a thread')));
    if (thread) await action(host, thread);
  };
}
