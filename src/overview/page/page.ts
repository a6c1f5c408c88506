import { t } from '@vscode/l10n';
import { html, nothing, type TemplateResult } from 'lit-html';
import { severities } from '../../../host/protocol/health.ts';
import { say } from '../../../host/protocol/messages.ts';
import type { Overview } from '../../../host/protocol/overview.ts';
import { sayVerdict } from '../../../host/protocol/wording/health-labels.ts';
import { numberText } from '../../../host/protocol/wording/language.ts';
import { countOf } from '../flow.ts';
import type { Content } from '../messages.ts';
import { findingsCard } from './findings.ts';
import { button, type View } from './parts.ts';
import { pipelineCard } from './pipeline.ts';
import { quotaCard } from './quota.ts';
import { summaryCard } from './summary.ts';
import { timelineCard } from './timeline.ts';
import { usageCards } from './usage.ts';

export function pageOf(content: Content): TemplateResult {
  if (content.kind === 'problem')
    return html`
      <main>
        <header class="masthead" role="alert">
          <h1>${t('There is no overview right now')}</h1>
          <p class="facts">${say(content.reason)}</p>
        </header>
      </main>
    `;
  const { overview, hostName, checkingQuota } = content;
  const { diagnosis, summary, usage } = overview;
  return html`
    <main>
      ${masthead(overview, hostName)} ${pipelineCard(diagnosis.pipeline)} ${timelineCard(overview)}
      ${quotaCard(overview, checkingQuota)} ${summaryCard(summary)} ${usageCards(usage, overview.now)}
      ${findingsCard(diagnosis.findings)}
    </main>
  `;
}

function masthead(overview: Overview, hostName: string | undefined): TemplateResult {
  const { findings, subject } = overview.diagnosis;
  const worst = severities.find((severity) => findings.some((finding) => finding.severity === severity));
  const facts = [
    hostName,
    subject.codex?.version && t('Codex {version}', { version: subject.codex.version }),
    subject.store && t('Store {version}', { version: subject.store.version }),
  ];
  return html`
    <header class="masthead">
      <h1>${headline(overview)}</h1>
      <p class="facts">
        <button class="verdict ${worst ?? 'info'}" aria-live="polite" @click=${showFindings}>
          ${sayVerdict(findings)}
        </button>
        ${facts.map((fact) => (fact ? html`<span>${fact}</span>` : nothing))}
      </p>
      ${mainAction(overview)}
    </header>
  `;
}

function headline({ enabled, diagnosis: { pipeline } }: Overview): string {
  if (!pipeline) return t('Codex Memories');
  if (!enabled) return t('Memories are off');
  const { remembered } = pipeline.threads;
  if (!remembered) return t('Codex remembers no thread yet');
  const total = countOf(pipeline.threads);
  return total === 1
    ? t('Codex remembers your only thread')
    : t('Codex remembers {count} of your {total} threads', {
        count: numberText(remembered),
        total: numberText(total),
      });
}

function mainAction({ enabled, diagnosis }: Overview): View {
  if (!diagnosis.pipeline) return nothing;
  return enabled
    ? button('action', { kind: 'command', name: 'update' }, t('Update Now…'))
    : button('action primary', { kind: 'command', name: 'enable' }, t('Enable Memories…'));
}

function showFindings(): void {
  document.getElementById('findings-title')?.focus();
}
