import { t } from '@vscode/l10n';
import type { Disposable } from 'vscode';
import { reasonOf } from '../../host/protocol/failure.ts';
import type { Finding, FindingCode } from '../../host/protocol/health.ts';
import { say } from '../../host/protocol/messages.ts';
import { findingTitle } from '../../host/protocol/wording/health-labels.ts';
import type { Alert } from '../app/alerts.ts';
import type { App } from '../app/app.ts';
import { coalesced } from '../app/coalesce.ts';

/** Codex writes many times in a turn, and no finding is so urgent that it can't wait for this. */
const pauseMs = 1500;
const longestWaitMs = 86_400_000;

/** The status bar has words of its own for these. */
const shownAlready: ReadonlySet<FindingCode> = new Set(['codex-missing', 'config-invalid', 'secrets']);

/** Keeps the doctor's errors in the status bar. It raises no notification and starts no Codex. */
export class HealthAlert implements Disposable {
  readonly #check = coalesced(() => this.#read());
  #soon: NodeJS.Timeout | undefined;
  #whenStale: NodeJS.Timeout | undefined;

  constructor(private readonly app: App) {}

  checkSoon(): void {
    this.#soon ??= setTimeout(() => {
      this.#soon = undefined;
      void this.#check();
    }, pauseMs);
  }

  dispose(): void {
    clearTimeout(this.#soon);
    clearTimeout(this.#whenStale);
  }

  async #read(): Promise<void> {
    const { host, alerts, log } = this.app;
    clearTimeout(this.#whenStale);
    if (host.link.kind !== 'up') return alerts.set('health', undefined);
    const diagnosis = await host
      .request('memories/doctor', {})
      .catch((error: unknown) => log.error(say(reasonOf(error))));
    if (host !== this.app.host) return;
    alerts.set('health', alertFor(diagnosis?.findings ?? []));
    if (diagnosis?.staleAt)
      this.#whenStale = setTimeout(
        () => this.checkSoon(),
        Math.min(diagnosis.staleAt - Date.now(), longestWaitMs),
      );
  }
}

function alertFor(findings: readonly Finding[]): Alert | undefined {
  const [first, ...others] = findings.filter(
    ({ severity, code }) => severity === 'error' && !shownAlready.has(code),
  );
  if (!first) return undefined;
  const text =
    others.length > 0 ? t('{count} problems', { count: others.length + 1 }) : findingTitle(first.code);
  return { severity: 'error', text, command: 'codexMemories.doctor' };
}
