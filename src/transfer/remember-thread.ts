import { t } from '@vscode/l10n';
import { window } from 'vscode';
import type { HostConnection } from '../../client/host-connection.ts';
import { say } from '../../host/protocol/messages.ts';
import type { Thread } from '../../host/protocol/threads.ts';
import { proposalCost } from '../../host/protocol/wording/transfer.ts';
import { runChange } from '../changes/report.ts';
import { ask, inform } from '../ui/dialogs.ts';
import { withProgress } from '../ui/progress.ts';
import { labelText, shortened } from '../ui/text.ts';

/** About as much as a row of a quick pick shows. */
const rowLength = 85;

export async function rememberThread(host: HostConnection, { id, title }: Thread): Promise<void> {
  const question = t('Remember “{title}” now?', { title: shortened(title, 60) });
  if (!(await ask(question, proposalCost(), { propose: t('Propose Facts') }))) return;
  const { facts, notices } = await withProgress(t('Remember This Thread'), (options) =>
    host.request('memories/proposeFacts', { threadId: id }, options),
  );
  if (notices.length > 0) inform(notices.map(say).join(' '));
  if (facts.length === 0) return;

  const items = facts.map(({ text, forgotten }) => ({
    text,
    ...onTwoRows(text),
    description: forgotten ? t('forgotten earlier') : undefined,
    picked: !forgotten,
  }));
  const chosen = await window.showQuickPick(items, {
    title: labelText(question),
    placeHolder: t('Tick the facts to keep'),
    canPickMany: true,
    // A stray click must not throw away what the quota was spent on.
    ignoreFocusOut: true,
  });
  if (!chosen?.length) return;
  const texts = chosen.map(({ text }) => text);
  await runChange(host, t('Remembering'), (options) =>
    host.request('memories/rememberFacts', { texts }, options),
  );
}

function onTwoRows(text: string): { label: string; detail?: string } {
  const space = text.length > rowLength ? text.lastIndexOf(' ', rowLength) : -1;
  if (space <= 0) return { label: labelText(text) };
  return { label: labelText(text.slice(0, space)), detail: labelText(text.slice(space + 1)) };
}
