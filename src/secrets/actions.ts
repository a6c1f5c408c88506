import { t } from '@vscode/l10n';
import { commands } from 'vscode';
import type { HostConnection } from '../../client/host-connection.ts';
import type { SecretFinding } from '../../host/protocol/secrets.ts';
import { inform } from '../ui/dialogs.ts';

/** What the Scrub and Dismiss commands are given. */
export interface FindingSubject {
  host: HostConnection;
  finding: SecretFinding;
}

export async function dismiss(host: HostConnection, finding: SecretFinding): Promise<void> {
  await host.request('memories/dismissSecret', { id: finding.id, dismissed: true });
  inform(t('Dismissed. This text is no longer reported as a secret, wherever it stands.'), {
    [t('Undo')]: () => restore(host, finding),
  });
}

export async function restore(host: HostConnection, { id }: SecretFinding): Promise<void> {
  await host.request('memories/dismissSecret', { id, dismissed: false });
}

/** Scrubs one finding, or all. */
export async function scrub(host: HostConnection, finding?: SecretFinding): Promise<void> {
  await commands.executeCommand('codexMemories.scrub', { host, finding });
}
