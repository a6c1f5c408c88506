import { t } from '@vscode/l10n';
import { type Command, Option } from 'commander';
import { say } from '../protocol/messages.ts';
import type { Mention, Scan, SecretFinding, SharingReview } from '../protocol/secrets.ts';
import {
  reviewHeadings,
  sayExposure,
  sayOccurrences,
  sayPlace,
  saySecretCount,
} from '../protocol/wording/secrets.ts';
import { waitOption } from './change-output.ts';
import type { Cli } from './cli.ts';
import { columns } from './output.ts';

interface Flags {
  scrub?: boolean;
  yes?: boolean;
  wait?: number;
  dismiss?: string;
  restore?: string;
  review?: boolean;
}

export function addCommands(program: Command, cli: Cli): void {
  const actions = [
    new Option('--scrub', t('remove them from the memories')),
    new Option('--dismiss <id>', t('call a finding a false alarm, for good')),
    new Option('--restore <id>', t('report a dismissed finding again')),
    new Option('--review', t('also list what else sharing would give away')),
  ];
  const command = program
    .command('secrets')
    .description(t('find secrets in the memories; exits 1 while one remains'))
    .action((flags: Flags) => run(cli, flags));
  for (const action of actions)
    command.addOption(
      action.conflicts(actions.filter((other) => other !== action).map((other) => other.name())),
    );
  command.option('--yes', t('do not ask')).addOption(waitOption());
}

async function run(cli: Cli, flags: Flags): Promise<void> {
  const scan = flags.scrub
    ? await scrub(cli, flags)
    : flags.review
      ? await review(cli)
      : await list(cli, flags);
  // A file that could not be read may hold one too. A pipe or a stray link holds none of the store's text.
  const isUnsure = scan.unread.some(
    ({ problem }) => !['not-a-file', 'link-not-followed'].includes(problem.code),
  );
  if (scan.findings.length > 0 || isUnsure) process.exitCode = 1;
}

async function list(cli: Cli, { dismiss, restore }: Flags): Promise<Scan> {
  const id = dismiss ?? restore;
  const scan = await (id === undefined
    ? cli.call('memories/secrets', {})
    : cli.call('memories/dismissSecret', { id, dismissed: dismiss !== undefined }));
  const advice = [
    '',
    t(
      'Codex can send these to the model in later threads. Remove them with "codex-memories secrets --scrub", then rotate them.',
    ),
    t('If one is no secret: codex-memories secrets --dismiss ID'),
  ];
  cli.print(scan, () => [...describeScan(scan), ...(scan.findings.length > 0 ? advice : [])]);
  return scan;
}

async function scrub(cli: Cli, { yes, wait }: Flags): Promise<Scan> {
  if (!yes) {
    const question = t(
      'Scrub every secret from the memories, their git baseline and the history? The secrets cannot be brought back.',
    );
    await cli.confirm([...describeScan(await cli.call('memories/secrets', {})), '', question], {});
  }
  const { change, notices } = await cli.call('memories/scrub', { wait });
  const scan = await cli.call('memories/secrets', {});
  cli.print({ ...scan, change, notices }, () => [
    ...(change
      ? [
          t('Scrubbed, also from the git baseline and the history. Memory files changed: {count}.', {
            count: change.edits.length,
          }),
        ]
      : []),
    ...notices.map(say),
    ...describeScan(scan),
  ]);
  return scan;
}

async function review(cli: Cli): Promise<Scan> {
  const result = await cli.call('memories/reviewSharing', {});
  cli.print(result, () => [...describeScan(result), ...describeSharing(result)]);
  return result;
}

function describeScan({ findings, dismissed, unread }: Scan): string[] {
  const headings = reviewHeadings();
  return [
    findings.length > 0 ? `${saySecretCount(findings.length)}:` : t('No secrets found in the memories.'),
    ...findings.flatMap(describeFinding),
    ...section(headings.dismissed, dismissed.flatMap(describeFinding)),
    ...section(
      headings.unread,
      unread.map(({ store, problem }) => `  ${store}: ${say(problem)}`),
    ),
  ];
}

function describeFinding(finding: SecretFinding): string[] {
  return [`  ${finding.id}  ${sayPlace(finding)}  (${finding.rule})`, `      ${finding.masked}`];
}

function describeSharing({ homePaths, emails, exposures }: SharingReview): string[] {
  const headings = reviewHeadings();
  const describe = (mentions: Mention[]): string[] =>
    columns(
      mentions.map((mention) => [`  ${mention.text}`, sayOccurrences(mention.count), sayPlace(mention)]),
    );
  return [
    ...section(headings.homePaths, describe(homePaths)),
    ...section(headings.emails, describe(emails)),
    ...section(
      headings.exposures,
      exposures.flatMap((exposure) => [`  ${exposure.paths.join(', ')}`, `      ${sayExposure(exposure)}`]),
    ),
  ];
}

function section(heading: string, lines: string[]): string[] {
  return lines.length > 0 ? ['', `${heading}:`, ...lines] : [];
}
