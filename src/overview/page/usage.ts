import { t } from '@vscode/l10n';
import { html, nothing, type TemplateResult } from 'lit-html';
import { repeat } from 'lit-html/directives/repeat.js';
import type { Overview, Ranking, UsedMemory } from '../../../host/protocol/overview.ts';
import { numberText } from '../../../host/protocol/wording/language.ts';
import { button, card, date, note, unreadable, variables, type View } from './parts.ts';

export function usageCards(usage: Overview['usage'], now: number): TemplateResult {
  const most = usage?.used.top[0]?.uses ?? 1;
  const uses = (memory: UsedMemory): View => html`
    <b>${t('used {count}×', { count: numberText(memory.uses) })}</b>
    <i class="uses" .style=${variables({ share: memory.uses / most })}></i>
  `;
  const expiry = ({ expiresAt }: UsedMemory): View =>
    expiresAt > now ? t('expires {date}', { date: date(expiresAt) }) : t('due to expire');
  return html`
    ${rankingCard('used', t('Most used'), usage?.used, uses, t('No reply has cited a memory yet.'))}
    ${rankingCard('unused', t('Never used'), usage?.unused, expiry, t('No memory lies unused.'))}
  `;
}

function rankingCard(
  id: string,
  title: string,
  ranking: Ranking | undefined,
  measure: (memory: UsedMemory) => View,
  ifEmpty: string,
): TemplateResult {
  if (!ranking) return card(id, title, unreadable());
  const { top, threadIds: ids } = ranking;
  if (top.length === 0) return card(id, title, note(ifEmpty));
  const row = (memory: UsedMemory): TemplateResult => {
    const content = html`
      <bdi class="title" title=${memory.title}>${memory.title}</bdi>
      ${memory.excerpt ? html`<bdi class="excerpt" title=${memory.excerpt}>${memory.excerpt}</bdi>` : nothing}
      <span class="measure">${measure(memory)}</span>
    `;
    return html`<li>${button('memory', { kind: 'memories', threadId: memory.threadId }, content)}</li>`;
  };
  return card(
    id,
    title,
    html`<ol>
      ${repeat(top, ({ threadId }) => threadId, row)}
    </ol>`,
    button('link', { kind: 'threads', ids }, t('Show all {count}', { count: numberText(ids.length) })),
  );
}
