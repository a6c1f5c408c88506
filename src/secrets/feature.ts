import { t } from '@vscode/l10n';
import { languages } from 'vscode';
import type { HostConnection } from '../../client/host-connection.ts';
import { reasonOf } from '../../host/protocol/failure.ts';
import { say } from '../../host/protocol/messages.ts';
import type { SecretFinding } from '../../host/protocol/secrets.ts';
import { saySecretCount } from '../../host/protocol/wording/secrets.ts';
import type { Alert } from '../app/alerts.ts';
import type { App } from '../app/app.ts';
import { coalesced } from '../app/coalesce.ts';
import { schemes } from '../ui/schemes.ts';
import { manifest } from './manifest.ts';
import { SecretProblems } from './problems.ts';

export function activate(app: App): void {
  const problems = new SecretProblems();
  const show = (host: HostConnection, findings: SecretFinding[], alert = alertFor(findings)): void => {
    if (host !== app.host) return;
    problems.show(host, findings);
    app.alerts.set('secrets', alert);
  };
  const scan = coalesced(async () => {
    const { host } = app;
    if (host.link.kind !== 'up') return show(host, []);
    try {
      show(host, (await host.request('memories/secrets', {})).findings);
    } catch (error) {
      app.log.error(say(reasonOf(error)));
      show(host, [], warning(t('secret scan failed')));
    }
  });

  app.onChange(['store', 'journal', 'secrets'], () => void scan());
  app.keep(
    problems,
    app.hosts.onDidSwitch((host) => show(host, [])),
    languages.registerCodeActionsProvider({ scheme: schemes.memory }, problems),
  );
  app.commands(manifest, async () => (await import('./commands.ts')).commandsOf());
}

function alertFor(findings: readonly SecretFinding[]): Alert | undefined {
  return findings.length > 0 ? { ...warning(saySecretCount(findings.length)), urgent: true } : undefined;
}

function warning(text: string): Alert {
  return { severity: 'warning', text, command: 'codexMemories.showSecrets' };
}
