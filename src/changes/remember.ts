import { t } from '@vscode/l10n';
import { commands, window } from 'vscode';
import type { HostConnection } from '../../client/host-connection.ts';
import { oneLine } from '../ui/text.ts';
import { runChange } from './report.ts';

export async function remember(host: HostConnection, draft = ''): Promise<void> {
  const text = await askForMemory(t('Remember'), draft);
  if (!text) return;
  await runChange(host, t('Remembering'), (options) => host.request('memories/remember', { text }, options));
  // The walkthrough ticks its step on this; the command alone may have been cancelled.
  await commands.executeCommand('setContext', 'codexMemories.remembered', true);
}

export function rememberSelection(host: HostConnection): Promise<void> {
  const editor = window.activeTextEditor;
  return remember(host, editor?.document.getText(editor.selection));
}

export async function askForMemory(title: string, draft: string): Promise<string | undefined> {
  const text = await window.showInputBox({
    title,
    value: oneLine(draft),
    placeHolder: t('For example: Run the tests with pnpm test, never npm.'),
    prompt: t('Every new thread is given this. A rule that must be followed belongs in AGENTS.md.'),
    ignoreFocusOut: true,
  });
  return text?.trim();
}
