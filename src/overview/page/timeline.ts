import { t } from '@vscode/l10n';
import { html, nothing, type TemplateResult } from 'lit-html';
import { repeat } from 'lit-html/directives/repeat.js';
import {
  type Overview,
  type RunOutcome,
  runOutcomes,
  type Runs,
  timelineDays,
} from '../../../host/protocol/overview.ts';
import { stateLabel } from '../../../host/protocol/wording/thread-state.ts';
import { clockTime } from '../../../host/protocol/wording/time.ts';
import { numberText } from '../../../host/protocol/wording/language.ts';
import type { FromPage } from '../messages.ts';
import { button, card, date, unreadable, variables, type View } from './parts.ts';

type Extractions = Runs['extractions'];

interface Day {
  start: number;
  runs: Extractions;
}

export function timelineCard(overview: Overview): TemplateResult {
  const { runs, now } = overview;
  const title = t('Background runs');
  if (!runs) return card('timeline', title, unreadable());
  const days = daysOf(runs.extractions, now);
  const most = Math.max(1, ...days.map((day) => day.runs.length));
  const body = html`
    <ol class="days" aria-label=${t('Threads that Codex read, by day')}>
      ${repeat(
        days,
        ({ start }) => start,
        (day) => column(day, most),
      )}
    </ol>
    ${consolidations(runs, overview)}
  `;
  return card('timeline', title, body, legend(days.flatMap((day) => day.runs)));
}

/** By the reader's calendar, whose days are not all equally long. */
function daysOf(runs: Extractions, now: number): Day[] {
  const today = new Date(now);
  const startOf = (index: number): number =>
    new Date(today.getFullYear(), today.getMonth(), today.getDate() - timelineDays + 1 + index).getTime();
  return Array.from({ length: timelineDays }, (_, index) => {
    const [start, end] = [startOf(index), startOf(index + 1)];
    return { start, runs: runs.filter(({ at }) => at >= start && at < end) };
  });
}

function column({ start, runs }: Day, most: number): TemplateResult {
  const bar = html`
    <b>${numberText(runs.length)}</b>
    ${byOutcome(runs).map(
      ([outcome, own]) => html`<i class=${outcome} .style=${variables({ share: own.length / most })}></i>`,
    )}
  `;
  const parts = byOutcome(runs).map(([outcome, own]) => `${outcomeLabel(outcome)} ${numberText(own.length)}`);
  return html`
    <li aria-hidden=${runs.length === 0}>
      ${runs.length > 0 ? button('bar', threadsOf(runs), bar, `${date(start)}: ${parts.join(', ')}`) : nothing}
      <span class="date" aria-hidden="true">${date(start)}</span>
    </li>
  `;
}

function legend(runs: Extractions): View {
  if (runs.length === 0)
    return html`<span class="note">${t('None in {days} days', { days: timelineDays })}</span>`;
  const key = ([outcome, own]: [RunOutcome, Extractions]): TemplateResult =>
    button(`key ${outcome}`, threadsOf(own), html`<b>${numberText(own.length)}</b> ${outcomeLabel(outcome)}`);
  return html`<div class="keys">${repeat(byOutcome(runs), ([outcome]) => outcome, key)}</div>`;
}

function byOutcome(runs: Extractions): [RunOutcome, Extractions][] {
  return runOutcomes
    .map((outcome): [RunOutcome, Extractions] => [outcome, runs.filter((run) => run.outcome === outcome)])
    .filter(([, own]) => own.length > 0);
}

function outcomeLabel(outcome: RunOutcome): string {
  if (outcome === 'recap') return t('Recap written');
  return stateLabel(outcome === 'nothing' ? 'nothing-found' : outcome);
}

function threadsOf(runs: Extractions): FromPage {
  return { kind: 'threads', ids: runs.map(({ threadId }) => threadId) };
}

/** The wait between the last consolidation and the next, and how much of it has passed. */
function consolidations({ consolidation: last }: Runs, overview: Overview): TemplateResult {
  const { now, diagnosis } = overview;
  const next = diagnosis.pipeline?.nextConsolidationAt ?? 0;
  const waited =
    last && next > now ? (now - last.at) / (next - last.at) : Number(last?.outcome !== 'running');
  return html`
    <div
      class="track ${last?.outcome ?? 'never'}"
      aria-hidden="true"
      .style=${variables({ share: waited })}
    ></div>
    <dl class="ends">
      <div>
        <dt>${t('Last consolidation')}</dt>
        <dd>${sayLast(last, now)}</dd>
      </div>
      <div>
        <dt>${t('Next consolidation')}</dt>
        <dd>${sayNext(overview)}</dd>
      </div>
    </dl>
  `;
}

function sayLast(last: Runs['consolidation'], now: number): string {
  if (!last) return t('none recorded');
  const time = clockTime(last.at, now);
  if (last.outcome === 'running') return t('running since {time}', { time });
  return last.outcome === 'failed' ? t('failed at {time}', { time }) : time;
}

function sayNext({ enabled, now, runs, diagnosis: { pipeline, quota } }: Overview): string {
  if (!pipeline) return t('unknown');
  if (!enabled) return t('none while memories are off');
  if (runs?.consolidation?.outcome === 'running') return t('set when this one ends');
  if (quota?.kind === 'known' && quota.blocked) return t('paused for quota');
  return pipeline.nextConsolidationAt
    ? t('not before {time}', { time: clockTime(pipeline.nextConsolidationAt, now) })
    : t('may run with any message');
}
