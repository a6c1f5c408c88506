import { t } from '@vscode/l10n';
import type { HostConnection } from '../../client/host-connection.ts';
import { shownFile } from '../../host/protocol/file-names.ts';
import { say } from '../../host/protocol/messages.ts';
import type { Exposure, Mention, Place, Scan, SecretFinding } from '../../host/protocol/secrets.ts';
import {
  reviewHeadings,
  sayExposure,
  sayOccurrences,
  sayPlace,
} from '../../host/protocol/wording/secrets.ts';
import { openMemoryFile } from '../folder/uri.ts';
import { type ActionButton, actionButton, type ActionRow, pickAction } from '../ui/action-pick.ts';
import { separator, titleOn } from '../ui/picks.ts';
import { withProgress } from '../ui/progress.ts';
import { labelText } from '../ui/text.ts';
import { dismiss, restore, scrub } from './actions.ts';

export async function showSecrets(host: HostConnection): Promise<void> {
  const scan = await withProgress(t('Looking for secrets'), (options) =>
    host.request('memories/secrets', {}, options),
  );
  await choose(host, t('Secrets in Memories'), scanRows(host, scan));
}

export async function reviewBeforeSharing(host: HostConnection): Promise<void> {
  const review = await withProgress(t('Looking for secrets'), (options) =>
    host.request('memories/reviewSharing', {}, options),
  );
  const headings = reviewHeadings();
  await choose(host, t('Review Before Sharing'), [
    ...section(headings.exposures, review.exposures.map(exposureRow)),
    ...scanRows(host, review),
    ...section(
      headings.homePaths,
      review.homePaths.map((mention) => mentionRow(host, 'home', mention)),
    ),
    ...section(
      headings.emails,
      review.emails.map((mention) => mentionRow(host, 'mail', mention)),
    ),
  ]);
}

function scanRows(host: HostConnection, { findings, dismissed, unread }: Scan): ActionRow[] {
  const headings = reviewHeadings();
  const secrets = findings.map((finding) =>
    findingRow(host, 'key', finding, [
      actionButton('trash', t('Scrub This Secret…'), () => scrub(host, finding)),
      actionButton('check', t('Dismiss as a False Alarm'), () => dismiss(host, finding)),
    ]),
  );
  const last: ActionRow =
    findings.length > 0
      ? { label: `$(trash) ${t('Scrub All Secrets…')}`, alwaysShow: true, run: () => scrub(host) }
      : { label: `$(pass) ${t('No secrets found in the memories.')}` };
  const falseAlarms = dismissed.map((finding) =>
    findingRow(host, 'check', finding, [
      actionButton('discard', t('Report Again'), () => restore(host, finding)),
    ]),
  );
  const unscanned = unread.map(({ store, problem, ...named }) => ({
    label: `$(question) ${labelText(`${store}/${shownFile(named)}`)}`,
    detail: labelText(say(problem)),
  }));
  return [
    ...section(headings.secrets, [...secrets, last]),
    ...section(headings.unread, unscanned),
    ...section(headings.dismissed, falseAlarms),
  ];
}

function findingRow(
  host: HostConnection,
  icon: string,
  finding: SecretFinding,
  buttons: ActionButton[],
): ActionRow {
  return { ...placeRow(host, icon, finding.masked, finding), description: finding.rule, buttons };
}

function mentionRow(host: HostConnection, icon: string, mention: Mention): ActionRow {
  return { ...placeRow(host, icon, mention.text, mention), description: sayOccurrences(mention.count) };
}

function placeRow(host: HostConnection, icon: string, text: string, place: Place): ActionRow {
  return {
    label: `$(${icon}) ${labelText(text)}`,
    detail: labelText(sayPlace(place)),
    run: () => openMemoryFile(host, place.store, place.file, place.line),
  };
}

function exposureRow(exposure: Exposure): ActionRow {
  return { label: `$(warning) ${labelText(exposure.paths.join(', '))}`, detail: sayExposure(exposure) };
}

function section(label: string, rows: ActionRow[]): ActionRow[] {
  return rows.length > 0 ? [separator(label), ...rows] : [];
}

function choose(host: HostConnection, title: string, rows: ActionRow[]): Promise<void> {
  return pickAction(titleOn(host, title), (pick) => {
    pick.placeholder = t('Choose an entry to open its line');
    pick.items = rows;
  });
}
