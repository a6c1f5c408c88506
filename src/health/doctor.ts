import { isDeepStrictEqual } from 'node:util';
import { t } from '@vscode/l10n';
import { env, type QuickPick, ThemeIcon } from 'vscode';
import type { HostConnection } from '../../client/host-connection.ts';
import type { Diagnosis, Finding } from '../../host/protocol/health.ts';
import {
  findingTitle,
  fixLabel,
  sayFinding,
  sayVerdict,
  statusRows,
} from '../../host/protocol/wording/health-labels.ts';
import { actionButton, type ActionRow, pickAction } from '../ui/action-pick.ts';
import { ask, inform } from '../ui/dialogs.ts';
import { separator, titleOn } from '../ui/picks.ts';
import { withProgress } from '../ui/progress.ts';
import { labelText } from '../ui/text.ts';
import { runFix } from './fixes.ts';

/** Shows at once what the files tell, then adds what Codex answers about the quota. */
export function showDoctor(host: HostConnection): Promise<void> {
  return pickAction(titleOn(host, t("Why Aren't Memories Working?")), async (pick) => {
    pick.keepScrollPosition = true;
    pick.busy = true;
    const first = await host.request('memories/doctor', {});
    pick.items = itemsOf(host, first);
    const full = await host.request('memories/doctor', { askCodex: true });
    if (!isDeepStrictEqual(full, first)) replaceItems(pick, itemsOf(host, full));
    pick.placeholder = sayVerdict(full.findings);
    pick.busy = false;
  });
}

/** Enter must not meet another row than the one that the user is looking at. */
function replaceItems(pick: QuickPick<ActionRow>, items: ActionRow[]): void {
  const [active] = pick.activeItems;
  pick.items = items;
  const same = items.find(({ label, detail }) => label === active?.label && detail === active.detail);
  if (same) pick.activeItems = [same];
}

export async function copyReport(host: HostConnection): Promise<void> {
  const { report } = await withProgress(t('Checking…'), (options) =>
    host.request('memories/doctorReport', { askCodex: true }, options),
  );
  await env.clipboard.writeText(report);
  inform(t('The report is copied. It holds codes and numbers, and none of your texts, names or paths.'));
}

function itemsOf(host: HostConnection, diagnosis: Diagnosis): ActionRow[] {
  return [
    ...diagnosis.findings.map((finding) => itemOf(host, finding)),
    separator(),
    { label: t('Copy Report'), iconPath: new ThemeIcon('copy'), run: () => copyReport(host) },
    separator(t('status')),
    ...statusRows(diagnosis).map(([label, value]) => ({ label, description: labelText(value) })),
  ];
}

function itemOf(host: HostConnection, finding: Finding): ActionRow {
  const { fix } = finding;
  return {
    iconPath: new ThemeIcon(finding.severity),
    label: findingTitle(finding.code),
    detail: labelText(sayFinding(finding)),
    run: () => explain(host, finding),
    ...(fix && {
      description: fixLabel(fix),
      buttons: [actionButton('wrench', fixLabel(fix), () => runFix(host, fix))],
    }),
  };
}

/** A row has room for one line, so the whole cause is shown with its fix before anything changes. */
async function explain(host: HostConnection, finding: Finding): Promise<void> {
  const { code, fix, threadIds } = finding;
  const offered = fix ? [fix] : [];
  if (threadIds && fix?.kind !== 'show-threads') offered.push({ kind: 'show-threads', threadIds });
  const buttons = Object.fromEntries(offered.map((each) => [each.kind, fixLabel(each)]));
  const answer = await ask(findingTitle(code), sayFinding(finding), buttons);
  const chosen = offered.find(({ kind }) => kind === answer);
  if (chosen) await runFix(host, chosen);
}
