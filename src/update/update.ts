import { t } from '@vscode/l10n';
import { commands, window } from 'vscode';
import type { HostConnection } from '../../client/host-connection.ts';
import { isFailure } from '../../host/protocol/failure.ts';
import type { UpdatePreview, UpdateReport } from '../../host/protocol/update.ts';
import { updatedThreads, updateSentences } from '../../host/protocol/wording/update-report.ts';
import { quotaWarning } from '../../host/protocol/wording/update.ts';
import { ask, inform } from '../ui/dialogs.ts';
import { withProgress } from '../ui/progress.ts';
import { labelText } from '../ui/text.ts';

export async function update(host: HostConnection): Promise<void> {
  const preview = await host.request('memories/updatePreview', {});
  const scope = preview.running ? 'usual' : await askScope(host, preview);
  if (!scope) return;
  try {
    const report = await withProgress(t('Updating memories'), (options) =>
      host.request('memories/update', { all: scope === 'all' }, options),
    );
    const hasThreads = updatedThreads(report).length > 0;
    inform(
      updateSentences(report).join(' '),
      hasThreads
        ? { [t('Show Which')]: () => showThreadsOf(host, report) }
        : { [t('Show Threads')]: () => commands.executeCommand('codexMemories.threads.focus') },
    );
  } catch (error) {
    if (!isFailure(error, 'update-left-running')) throw error;
    inform(error.message);
  }
}

function askScope(host: HostConnection, preview: UpdatePreview): Promise<string | undefined> {
  const { ready, takes, takesWithAll, consolidates } = preview;
  const question =
    host.name === undefined
      ? t('Update memories now?')
      : t('Update memories on {host} now?', { host: host.name });
  const plan = [
    quotaWarning(),
    ready > 0
      ? t('Threads that are ready: {ready}, of which Codex takes {takes}.', { ready, takes })
      : t('No thread is ready to be extracted.'),
    consolidates ? t('It then consolidates the memories.') : t('The next consolidation is not due yet.'),
  ];
  return ask<string>(question, plan.join(' '), {
    usual: t('Update'),
    ...(takesWithAll > takes && { all: t('Take {count} Threads', { count: takesWithAll }) }),
  });
}

async function showThreadsOf(host: HostConnection, report: UpdateReport): Promise<void> {
  const items = updatedThreads(report).map(({ thread, result }) => ({
    label: labelText(thread.title),
    description: result,
    thread,
  }));
  const chosen = await window.showQuickPick(items, { title: t('Threads in This Update') });
  if (chosen && report.extracted.includes(chosen.thread))
    await commands.executeCommand('codexMemories.openRecap', { host, thread: chosen.thread });
}
