import { t } from '@vscode/l10n';
import type { Diagnosis, Finding, FindingCode, Fix, PipelineStatus } from '../health.ts';
import { say } from '../messages.ts';
import { threadStates } from '../threads.ts';
import type { Quota } from '../update.ts';
import { failureCause, stateLabel } from './thread-state.ts';
import { clockTime } from './time.ts';

type Row = [name: string, value: string];

export function sayFinding({ message, detail }: Finding): string {
  return detail ? `${say(message)} ${say(detail)}` : say(message);
}

export function findingTitle(code: FindingCode): string {
  const titles: Record<FindingCode, () => string> = {
    'codex-missing': () => t('Codex not found'),
    'codex-too-old': () => t('Codex is too old'),
    'no-home': () => t('No Codex home'),
    'schema-unknown': () => t('Unsupported database'),
    'database-unreadable': () => t('Unreadable database'),
    'check-failed': () => t('Not checked'),
    'memories-off': () => t('Memories are off'),
    'use-off': () => t('Use is off'),
    'generate-off': () => t('Generate is off'),
    'generation-blocked': () => t('No thread qualifies'),
    'config-invalid': () => t('Broken config'),
    overridden: () => t('Setting overridden'),
    'project-untrusted': () => t('Project not trusted'),
    'value-clamped': () => t('Value out of range'),
    'profile-differs': () => t('A profile differs'),
    'custom-provider-models': () => t('Models not chosen'),
    'cross-provider': () => t('Threads would go to another provider'),
    'quota-low': () => t('Low quota'),
    'quota-unknown': () => t('Quota unknown'),
    'jobs-failing': () => t('Jobs are failing'),
    'job-running': () => t('Running now'),
    'job-stuck': () => t('A job is stuck'),
    'consolidation-stalled': () => t('Consolidation stalled'),
    backlog: () => t('Backlog'),
    'up-next': () => t('Up next'),
    'store-linked': () => t('Memory folder is a link'),
    'inactive-store': () => t('Memories in the unused store'),
    'summary-missing': () => t('No summary'),
    'summary-invalid': () => t('Unusable summary'),
    'summary-truncated': () => t('Summary is cut'),
    'summary-ready': () => t('Summary is ready'),
    secrets: () => t('Secrets in memories'),
    chronicle: () => t('Chronicle'),
    'chronicle-running': () => t('Chronicle still runs'),
    'instructions-cut': () => t('Instructions are cut'),
    'instructions-hidden': () => t('Instructions are not read'),
    'role-invalid': () => t('Invalid role'),
  };
  return titles[code]();
}

/** For a button. */
export function fixLabel(fix: Fix): string {
  if (fix.kind === 'set') return t('Set {key} to {value}', { key: fix.key, value: String(fix.value) });
  const labels: Record<typeof fix.kind, () => string> = {
    'choose-model': () => t('Choose a Model…'),
    exclude: () => t('Exclude These Threads'),
    'show-threads': () => t('Show Threads'),
    open: () => t('Open File'),
    enable: () => t('Enable Memories…'),
    update: () => t('Update Now…'),
    scrub: () => t('Scrub…'),
    'locate-codex': () => t('Open Settings'),
    'show-given': () => t('Show the Summary'),
    'show-memories': () => t('Show Memories'),
  };
  return labels[fix.kind]();
}

export function sayVerdict(findings: readonly Finding[]): string {
  const count = (wanted: string): number => findings.filter(({ severity }) => severity === wanted).length;
  const counts = { errors: count('error'), warnings: count('warning') };
  return counts.errors + counts.warnings > 0
    ? t('Errors: {errors}. Warnings: {warnings}.', counts)
    : t('No problem was found.');
}

/** The status, as the editor and the command line both show it. */
export function statusRows({ pipeline, quota, subject: { host, home, codex, store } }: Diagnosis): Row[] {
  return [
    ...(pipeline ? sayPipeline(pipeline) : [[t('Threads'), t('unknown')] satisfies Row]),
    [t('Quota'), sayQuota(quota)],
    [t('Host'), host],
    [t('Codex'), codex ? `${codex.version ?? t('version unknown')} · ${codex.path}` : t('not found')],
    ['CODEX_HOME', home],
    [t('Store'), store ? `${store.version} · ${store.root}` : t('unknown')],
  ];
}

function sayPipeline(status: PipelineStatus): Row[] {
  const { threads, failures, databases, nextConsolidationAt } = status;
  const timeOf = (time: number | null): string => (time ? clockTime(time) : t('none recorded'));
  const states = threadStates.flatMap((state) =>
    threads[state] ? `${stateLabel(state)} ${threads[state]}` : [],
  );
  return [
    [t('Threads'), states.join(' · ') || t('none')],
    ...failures.map(({ cause, ...counts }): Row => [
      t('Failed jobs'),
      t('{final} for good, {retrying} to be retried: {cause}', { ...counts, cause: failureCause(cause) }),
    ]),
    [t('Last extraction'), timeOf(status.lastExtractionAt)],
    [t('Last consolidation'), timeOf(status.lastConsolidationAt)],
    [
      t('Next consolidation'),
      nextConsolidationAt ? t('not before {time}', { time: timeOf(nextConsolidationAt) }) : t('no wait'),
    ],
    [t('Newest thread covered'), timeOf(status.newestCoveredAt)],
    ...databases.map((path): Row => [t('Database'), path]),
  ];
}

export function sayQuota(quota: Quota | null): string {
  if (!quota || quota.kind === 'unknown') return t('unknown');
  if (quota.kind === 'none') return t('no ChatGPT sign-in, so no limit applies');
  return t('{remaining}% left; Codex pauses below {threshold}%', {
    remaining: Math.floor(quota.remainingPercent),
    threshold: quota.thresholdPercent,
  });
}
