import { t } from '@vscode/l10n';
import { window } from 'vscode';
import type { HostConnection } from '../../client/host-connection.ts';
import type { Thread } from '../../host/protocol/threads.ts';
import type { App } from '../app/app.ts';
import { inform } from '../ui/dialogs.ts';
import { provideGivenSummaries, showCitations, showGivenSummary } from './given.ts';
import { newThread, noMemoriesProfile, resume } from './launch.ts';
import { manifest, profileId } from './manifest.ts';
import { toggleUse } from './toggle-use.ts';

export function activate(app: App): void {
  /** Acts on the thread of a row or of the status pick, else on the one that the status bar names. */
  const onThread =
    (action: (host: HostConnection, thread: Thread) => Promise<void>) =>
    async (host: HostConnection, subject?: { thread?: Thread | null }): Promise<void> => {
      const { snapshot } = app.status;
      const thread = subject?.thread ?? (snapshot.kind === 'ready' && snapshot.host === host && snapshot.thread);
      if (thread) await action(host, thread);
      else inform(t('This project has no thread yet.'));
    };

  app.commands(manifest, {
    newThread,
    toggleUse: onThread(toggleUse),
    resume: onThread(resume),
    showGivenSummary: onThread(showGivenSummary),
    showCitations: onThread(showCitations),
  });
  app.keep(
    provideGivenSummaries(app.hosts),
    window.registerTerminalProfileProvider(profileId, {
      provideTerminalProfile: () => noMemoriesProfile(app.host),
    }),
  );
}
