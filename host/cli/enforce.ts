import { t } from '@vscode/l10n';
import { finishInterrupted } from '../changes/interrupted.ts';
import { watchCodex } from '../codex/watch.ts';
import { watcher } from '../core/watcher.ts';
import { observeCodex } from '../curation/observe.ts';
import { keepForgotten, startChores } from '../enforce/chores.ts';
import { say } from '../protocol/messages.ts';
import { rulesChangeSentences } from '../protocol/wording/rules.ts';
import { newsOf, reconcile, type Reconciliation } from '../threads/reconcile.ts';
import type { Cli } from './cli.ts';

export async function enforceOnce(cli: Cli): Promise<void> {
  await finishInterrupted(cli.host);
  const done = await reconcile(cli.host);
  const change = await keepForgotten(cli.host, new AbortController().signal);
  cli.print({ ...done, change }, () => {
    const lines = [...newsOf(done).map(say), ...ruleLines(done, done.pending)];
    return lines.length > 0 ? lines : t('Codex holds all your choices.');
  });
}

/** Prints each pass that changed something; under `--json`, one object a line. */
export async function enforceUntilInterrupted(cli: Cli): Promise<void> {
  const { host } = cli;
  await finishInterrupted(host);
  watchCodex(host, host.cwd);
  host.events.on('changed', (topic) => topic === 'config' && watchCodex(host, host.cwd));
  watcher(host).start();
  observeCodex(host);
  startChores(host, (done) => {
    const lines = ruleLines(done, []);
    if (lines.length > 0 || (cli.json && newsOf(done).length > 0)) cli.print(done, () => lines);
  });
  cli.note(t('Watching {home}. Press Ctrl+C to stop.', { home: host.home }));
  await new Promise((resolve) => process.once('SIGINT', resolve).once('SIGTERM', resolve));
}

function ruleLines({ ruled, lifted }: Reconciliation, pending: string[]): string[] {
  const isEmpty = ruled.length + lifted.length + pending.length === 0;
  return isEmpty ? [] : rulesChangeSentences({ excluded: ruled, lifted, pending });
}
