import { t } from '@vscode/l10n';
import { commands } from 'vscode';
import type { HostConnection, RequestOptions } from '../../client/host-connection.ts';
import type { Change, ChangeResult } from '../../host/protocol/changes.ts';
import { say } from '../../host/protocol/messages.ts';
import { changeTitle } from '../../host/protocol/wording/change-labels.ts';
import { type Actions, inform } from '../ui/dialogs.ts';
import { withProgress } from '../ui/progress.ts';
import { shortened } from '../ui/text.ts';

/** Makes a change with progress that can be cancelled, then says what was done and offers to take it back. */
export async function runChange(
  host: HostConnection,
  title: string,
  request: (options: RequestOptions) => Promise<ChangeResult>,
): Promise<void> {
  reportChange(host, await withProgress(title, request));
}

export function reportChange(host: HostConnection, { change, notices }: ChangeResult): void {
  const actions: Actions = {};
  if (change.state === 'undoable') actions[t('Undo')] = () => undoNow(host, change);
  if (change.erasable)
    actions[t('Erase Copy…')] = () => commands.executeCommand('codexMemories.eraseCopy', { host, change });
  const subject = change.subject && `“${shortened(change.subject, 80)}”`;
  inform(
    [changeTitle({ ...change, subject }), notices.map(say).join(' ')].filter(Boolean).join(' — '),
    actions,
  );
}

export function undoNow(host: HostConnection, { id }: Change): Promise<void> {
  return runChange(host, t('Undoing'), (options) => host.request('memories/undo', { id }, options));
}
