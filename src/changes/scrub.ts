import { t } from '@vscode/l10n';
import type { HostConnection } from '../../client/host-connection.ts';
import type { StoreVersion } from '../../host/protocol/core.ts';
import { say } from '../../host/protocol/messages.ts';
import { ask, inform } from '../ui/dialogs.ts';
import { withProgress } from '../ui/progress.ts';
import { reportChange } from './report.ts';

interface Place {
  store: StoreVersion;
  file: string;
  line: number;
}

/** Scrubs the secret of a row or a code action, or else all of them. */
export async function scrub(
  host: HostConnection,
  source?: Partial<Place> & { finding?: Place },
): Promise<void> {
  const { store, file, line } = source?.finding ?? source ?? {};
  const only = store && file && line ? [{ store, file, line }] : undefined;
  const { findings } = await withProgress(t('Looking for secrets'), (options) =>
    host.request('memories/secrets', {}, options),
  );
  const chosen = findings.filter(
    (found) => !only || (found.store === store && found.file === file && found.line === line),
  );
  // With no finding, the history and the baseline may still hold one.
  if (only && chosen.length === 0) return inform(t('There is no secret to scrub.'));

  const excerpts = [...new Set(chosen.map(({ masked }) => masked))].slice(0, 5);
  const consequence = t(
    'Each is replaced wherever it stands in Codex’s memories, their git baseline and the history. Its source threads stop contributing, and their other facts are kept. This cannot be undone.',
  );
  const question = only ? t('Scrub this secret?') : t('Scrub all secrets from Codex’s memories?');
  if (!(await ask(question, [...excerpts, '', consequence].join('\n').trim(), { scrub: t('Scrub') }))) return;
  const { change, notices } = await withProgress(t('Scrubbing'), (options) =>
    host.request('memories/scrub', { only }, options),
  );
  if (change) reportChange(host, { change, notices });
  else inform([t('There is no secret to scrub.'), ...notices.map(say)].join(' '));
}
