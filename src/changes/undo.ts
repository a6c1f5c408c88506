import { t } from '@vscode/l10n';
import type { HostConnection } from '../../client/host-connection.ts';
import type { Change } from '../../host/protocol/changes.ts';
import { say } from '../../host/protocol/messages.ts';
import { changeTitle } from '../../host/protocol/wording/change-labels.ts';
import { ask, inform } from '../ui/dialogs.ts';
import { withProgress } from '../ui/progress.ts';
import { undoNow } from './report.ts';

/** Undoes the change of a row, or else the latest. */
export async function undo(host: HostConnection, row?: { change?: Change }): Promise<void> {
  const { change } = await host.request('memories/undoPreview', { id: row?.change?.id });
  const detail = [changeTitle(change), t('What Codex has written since is kept.')].join('\n\n');
  if (await ask(t('Undo this change?'), detail, { undo: t('Undo') })) await undoNow(host, change);
}

export async function eraseCopy(host: HostConnection, { change }: { change: Change }): Promise<void> {
  const detail = [
    changeTitle(change),
    t('What it removed leaves the history, and it can no longer be undone.'),
  ].join('\n\n');
  if (!(await ask(t('Erase the copy for undo?'), detail, { erase: t('Erase') }))) return;
  const { notices } = await withProgress(t('Erasing'), (options) =>
    host.request('memories/eraseCopy', { id: change.id }, options),
  );
  inform([t('The copy is erased.'), ...notices.map(say)].join(' '));
}
