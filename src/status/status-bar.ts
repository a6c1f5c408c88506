import { t } from '@vscode/l10n';
import { type StatusBarItem, ThemeColor } from 'vscode';
import type { Alert } from '../app/alerts.ts';
import type { Snapshot } from '../app/live-status.ts';
import { labelText, shortened } from '../ui/text.ts';
import { threadMarks } from './choices.ts';
import { statusTooltip } from './tooltip.ts';

/** The one place that sets what the status bar item shows. */
export function drawStatusBar(item: StatusBarItem, snapshot: Snapshot, alerts: readonly Alert[]): void {
  const shown = snapshot.kind === 'ready' ? alerts : [];
  const host = snapshot.host.name ? ` @ ${snapshot.host.name}` : '';
  const label = labelText(
    [headline(snapshot) + host, ...details(snapshot), ...shown.map((alert) => alert.text)].join(' · '),
  );
  const broken = snapshot.kind === 'down' || snapshot.kind === 'failed';
  const warns = broken || shown.length > 0;
  const icon = snapshot.kind === 'connecting' ? ' $(loading~spin)' : warns ? ' $(warning)' : '';

  item.text = label + icon;
  item.accessibilityInformation = { label, role: 'button' };
  item.backgroundColor =
    broken || shown.some((alert) => alert.urgent)
      ? new ThemeColor('statusBarItem.warningBackground')
      : undefined;
  item.tooltip = statusTooltip(snapshot);
}

function headline(snapshot: Snapshot): string {
  switch (snapshot.kind) {
    case 'connecting':
      return t('Memories: Connecting');
    case 'down':
      return t('Memories: Disconnected');
    case 'failed':
      return snapshot.reason.code === 'config-invalid' ? t('Memories: Config Error') : t('Memories: Unknown');
    case 'ready':
      return snapshot.status.enabled ? t('Memories: On') : t('Memories: Off');
  }
}

function details(snapshot: Snapshot): string[] {
  if (snapshot.kind !== 'ready') return [];
  const { status, thread } = snapshot;
  if (!status.codex) return [t('Codex not found')];
  if (!status.enabled || !thread) return [];
  const title = shortened(thread.title, 24);
  const marks = threadMarks(thread);
  return [marks.length > 0 ? `${title} (${marks.join(', ')})` : title];
}
