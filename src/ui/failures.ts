import { t } from '@vscode/l10n';
import { commands, type LogOutputChannel, window } from 'vscode';
import { HostFailure } from '../../client/host-connection.ts';
import { reasonOf } from '../../host/protocol/failure.ts';
import { type Message, say } from '../../host/protocol/messages.ts';
import { noticeText } from './text.ts';

export interface Remedy {
  label: string;
  command: string;
}

/** The command that helps with a failure, where there is one. */
export function remedyFor(reason: Message): Remedy | undefined {
  const remedies: Partial<Record<Message['code'], Remedy>> = {
    'memories-disabled': { label: t('Enable Memories'), command: 'codexMemories.enable' },
    'config-invalid': { label: t('Open Config'), command: 'codexMemories.openConfig' },
    'codex-missing': { label: t('Set Codex’s Path'), command: 'codexMemories.openSettings' },
    'host-stopped': { label: t('Show Log'), command: 'codexMemories.showLog' },
  };
  return remedies[reason.code];
}

/** The message may outlast a switch, so its remedy is bound to the host that failed. */
export function showFailure(error: unknown, log?: LogOutputChannel): void {
  const reason = reasonOf(error);
  if (reason.code === 'cancelled') return;
  log?.error(say(reason));
  const host = error instanceof HostFailure ? error.host : undefined;
  const remedy = host && remedyFor(reason);
  void window
    .showErrorMessage(noticeText(say(reason)), ...(remedy ? [remedy.label] : []))
    .then((chosen) => chosen && remedy && commands.executeCommand(remedy.command, { host }));
}
