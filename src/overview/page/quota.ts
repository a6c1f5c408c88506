import { t } from '@vscode/l10n';
import { html, nothing, type TemplateResult } from 'lit-html';
import type { Overview } from '../../../host/protocol/overview.ts';
import type { KnownQuota, Quota } from '../../../host/protocol/update.ts';
import { sayQuota } from '../../../host/protocol/wording/health-labels.ts';
import { clockTime } from '../../../host/protocol/wording/time.ts';
import { button, card, note, variables } from './parts.ts';

const arc = 'M10 90 A80 80 0 0 1 170 90';

export function quotaCard({ diagnosis: { quota }, now }: Overview, checking: boolean): TemplateResult {
  const known = quota?.kind === 'known' ? quota : undefined;
  const check = button('link', { kind: 'check-quota' }, checking ? t('Checking…') : t('Check Quota'));
  const body = html`
    <div class="reading" aria-live="polite">
      ${known ? gauge(known) : emptyGauge(quota?.kind === 'none' ? t('No limit') : t('Unknown'))}
      ${sentencesOf(quota, now).map(note)}
    </div>
  `;
  return card('quota', t('Quota'), body, quota?.kind === 'none' ? nothing : check);
}

function gauge(quota: KnownQuota): TemplateResult {
  const left = Math.floor(quota.remainingPercent);
  return html`
    <div
      class="gauge ${quota.blocked ? 'blocked' : ''}"
      role="meter"
      aria-label=${t('Quota')}
      aria-valuenow=${left}
      aria-valuetext=${sayQuota(quota)}
    >
      <svg viewBox="0 0 180 98" .style=${variables({ left, threshold: quota.thresholdPercent })}>
        <path class="all" d=${arc} />
        <path class="left" d=${arc} pathLength="100" />
        <path class="threshold" d="M0 90 h20" />
      </svg>
      <b>${t('{percent}%', { percent: left })}</b>
    </div>
  `;
}

function emptyGauge(text: string): TemplateResult {
  return html`
    <div class="gauge">
      <svg viewBox="0 0 180 98" aria-hidden="true"><path class="all" d=${arc} /></svg>
      <span>${text}</span>
    </div>
  `;
}

function sentencesOf(quota: Quota | null, now: number): string[] {
  if (!quota) return [t('A check asks Codex, and spends nothing.')];
  if (quota.kind === 'none') return [t('Only a ChatGPT sign-in has a quota that pauses memories.')];
  if (quota.kind === 'unknown') return [t('The lookup gave: {cause}', { cause: quota.cause })];
  return [
    ...(quota.blocked ? [t('Paused for quota.')] : []),
    sayQuota(quota),
    ...(quota.resetsAt ? [t('Resets at {time}', { time: clockTime(quota.resetsAt, now) })] : []),
  ];
}
