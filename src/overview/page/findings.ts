import { t } from '@vscode/l10n';
import { html, nothing, type TemplateResult } from 'lit-html';
import { repeat } from 'lit-html/directives/repeat.js';
import type { Finding, Severity } from '../../../host/protocol/health.ts';
import {
  findingTitle,
  fixLabel,
  sayFinding,
  sayVerdict,
} from '../../../host/protocol/wording/health-labels.ts';
import { findingKey } from '../finding-key.ts';
import { button, card, note } from './parts.ts';

export function findingsCard(findings: readonly Finding[]): TemplateResult {
  const rows = repeat(
    withPlaces(findings),
    ([place]) => place,
    ([, finding]) => row(finding),
  );
  return card(
    'findings',
    t('Findings'),
    findings.length > 0
      ? html`<ul>
          ${rows}
        </ul>`
      : note(sayVerdict(findings)),
    button('link', { kind: 'command', name: 'copyReport' }, t('Copy Report')),
  );
}

/** A finding keeps its row, and so the focus, when only its numbers change. */
function withPlaces(findings: readonly Finding[]): [string, Finding][] {
  const seen = new Map<string, number>();
  return findings.map((finding) => {
    const { code } = finding.message;
    const count = seen.get(code) ?? 0;
    seen.set(code, count + 1);
    return [`${code}/${count}`, finding];
  });
}

function row(finding: Finding): TemplateResult {
  const { severity, code, fix } = finding;
  const title = findingTitle(code);
  const action = { kind: 'fix', finding: findingKey(finding) } as const;
  return html`
    <li class="finding ${severity}">
      <span class="sign" role="img" aria-label=${severityLabel(severity)}></span>
      <div>
        <h3>${title}</h3>
        <p>${sayFinding(finding)}</p>
      </div>
      ${fix ? button('action', action, fixLabel(fix), `${title}: ${fixLabel(fix)}`) : nothing}
    </li>
  `;
}

function severityLabel(severity: Severity): string {
  return { error: t('Error'), warning: t('Warning'), info: t('Information') }[severity];
}
