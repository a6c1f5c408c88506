import { t } from '@vscode/l10n';
import { html, nothing, svg, type TemplateResult } from 'lit-html';
import { repeat } from 'lit-html/directives/repeat.js';
import type { PipelineStatus } from '../../../host/protocol/health.ts';
import { stateLabel } from '../../../host/protocol/wording/thread-state.ts';
import { numberText } from '../../../host/protocol/wording/language.ts';
import { type Branch, countOf, flowOf, type Stage, type StageName } from '../flow.ts';
import { button, card, note, unreadable, variables, type View } from './parts.ts';

/** Where a branch ends, in hundredths of the way to the next stage. */
const branchEnd = 34;

export function pipelineCard(pipeline: PipelineStatus | null): TemplateResult {
  return card('pipeline', t('From threads to memories'), pipeline ? picture(pipeline.threads) : unreadable());
}

function picture(counts: PipelineStatus['threads']): TemplateResult {
  const { stages, height } = flowOf(counts);
  return html`
    <ol class="flow" .style=${variables({ height, widest: stages[0]?.height ?? 0, 'branch-end': branchEnd })}>
      ${stages.map(
        (stage) => html`
          <li class="stage ${stage.name}">
            ${heading(stage, counts)} ${drawing(stage, height)} ${labels(stage)}
          </li>
        `,
      )}
    </ol>
    ${height === 0 ? note(t('No thread yet. Talk to Codex, and its threads will show here.')) : nothing}
  `;
}

function heading({ name, here, goOn }: Stage, counts: PipelineStatus['threads']): TemplateResult {
  const figure = html`<span class="name">${stageLabel(name)}</span>
    <b>${numberText(countOf(counts, here))}</b>`;
  const passed = countOf(counts, goOn);
  return html`
    <div class="heading">
      ${button('figure', { kind: 'threads', states: name === 'threads' ? undefined : here }, figure)}
      ${passed > 0 ? button('passed', { kind: 'threads', states: goOn }, sayPassed(name, numberText(passed))) : nothing}
    </div>
  `;
}

function sayPassed(from: StageName, count: string): string {
  if (from === 'threads') return t('{count} qualified', { count });
  return from === 'waiting' ? t('{count} gave a recap', { count }) : t('{count} consolidated', { count });
}

function stageLabel(name: StageName): string {
  if (name === 'threads') return t('Threads');
  return name === 'waiting' ? t('Waiting') : stateLabel(name);
}

/** It stretches with the column. The labels say all that it shows, so screen readers skip it. */
function drawing({ name, height, onward, branches }: Stage, fullHeight: number): TemplateResult {
  const isDry = (name === 'remembered' ? height : onward) === 0;
  return html`
    <div
      class="drawing ${isDry ? 'dry' : ''}"
      aria-hidden="true"
      .style=${variables({ stage: height, onward })}
    >
      ${name === 'remembered' ? html`<i class="pool"></i>` : html`<i class="stream"></i>`}
      <svg viewBox="0 0 100 ${fullHeight}" preserveAspectRatio="none">${branches.map(ribbon)}</svg>
      <i class="gate"></i>
    </div>
  `;
}

function ribbon(branch: Branch): TemplateResult {
  const { from, to, thickness } = branch;
  const bend = branchEnd / 2;
  const upper = `M0 ${from} C${bend} ${from} ${bend} ${to} ${branchEnd} ${to}`;
  const lower = `C${bend} ${to + thickness} ${bend} ${from + thickness} 0 ${from + thickness}`;
  return svg`
    <g class=${toneOf(branch)}>
      <path class="ribbon" d="${upper} v${thickness} ${lower} Z" />
      <path class="end" d="M${branchEnd} ${to} v${thickness}" />
    </g>
  `;
}

function labels({ branches }: Stage): View {
  if (branches.length === 0) return nothing;
  const label = (branch: Branch): TemplateResult => {
    const { state, count, to, thickness } = branch;
    const name = state === 'extracted' ? t('Not consolidated') : stateLabel(state);
    return html`
      <li class=${toneOf(branch)} .style=${variables({ middle: to + thickness / 2 })}>
        ${button('branch', { kind: 'threads', states: [state] }, html`<b>${numberText(count)}</b> ${name}`)}
      </li>
    `;
  };
  return html`<ul class="branches">
    ${repeat(branches, ({ state }) => state, label)}
  </ul>`;
}

function toneOf({ state, stays }: Branch): string {
  if (stays) return 'stays';
  return state === 'failed' ? 'failed' : 'dropped';
}
