import { t } from '@vscode/l10n';
import type { Command } from 'commander';
import type { Diagnosis, Finding, Fix } from '../protocol/health.ts';
import { findingTitle, sayFinding, sayVerdict, statusRows } from '../protocol/wording/health-labels.ts';
import type { Cli } from './cli.ts';
import { columns } from './output.ts';

/** A longer list is in `--json`. */
const mostThreadsNamed = 5;

export function addCommands(program: Command, cli: Cli): void {
  program
    .command('doctor')
    .description(t('explain why memories are not working; exits 1 on an error'))
    .option('--report', t('print a report that is fit for a public bug report'))
    .action(async (options: { report?: boolean }) => {
      const { findings } = await (options.report ? printReport(cli) : printDiagnosis(cli));
      if (findings.some(({ severity }) => severity === 'error')) process.exitCode = 1;
    });
}

async function printReport(cli: Cli): Promise<Diagnosis> {
  const { report, diagnosis } = await cli.call('memories/doctorReport', { askCodex: true });
  cli.print({ report }, () => report);
  return diagnosis;
}

async function printDiagnosis(cli: Cli): Promise<Diagnosis> {
  const diagnosis = await cli.call('memories/doctor', { askCodex: true });
  const findings = diagnosis.findings.map((finding) => ({
    ...finding,
    message: sayFinding(finding),
    reason: finding.message,
  }));
  cli.print({ ...diagnosis, findings }, () => [
    ...diagnosis.findings.flatMap(describe),
    ...columns(statusRows(diagnosis)),
    '',
    sayVerdict(diagnosis.findings),
  ]);
  return diagnosis;
}

function describe(finding: Finding): string[] {
  const severity = { error: t('error'), warning: t('warning'), info: t('info') }[finding.severity];
  const remedies = finding.fix && finding.severity !== 'info' ? commandsFor(finding.fix) : [];
  return [
    `${severity}: ${findingTitle(finding.code)} [${finding.code}]`,
    `  ${sayFinding(finding)}`,
    ...remedies.map((command) => `  $ codex-memories ${command}`),
    '',
  ];
}

/** These get pasted into a shell, so they hold only our own words, numbers and well-formed ids. */
function commandsFor(fix: Fix): string[] {
  switch (fix.kind) {
    case 'set':
      return [`set ${fix.key} ${fix.value}${fix.project ? ' --project' : ''}`];
    case 'choose-model':
      return fix.keys.map((key) => `set ${key} MODEL`);
    case 'exclude':
      return fix.threadIds.length <= mostThreadsNamed && fix.threadIds.every((id) => /^[\da-f-]+$/.test(id))
        ? fix.threadIds.map((id) => `contribute ${id} off`)
        : ['--json doctor', 'contribute THREAD off'];
    case 'show-threads':
      return ['threads --all'];
    case 'enable':
    case 'update':
      return [fix.kind];
    case 'scrub':
      return ['secrets --scrub'];
    case 'show-given':
      return ['given'];
    case 'show-memories':
      return ['list'];
    case 'open':
    case 'locate-codex':
      return [];
  }
}
