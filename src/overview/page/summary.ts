import { t } from '@vscode/l10n';
import { html, nothing, type TemplateResult } from 'lit-html';
import { repeat } from 'lit-html/directives/repeat.js';
import { say } from '../../../host/protocol/messages.ts';
import type { ProjectShare, SummarySize } from '../../../host/protocol/overview.ts';
import { numberText } from '../../../host/protocol/wording/language.ts';
import type { FromPage } from '../messages.ts';
import { button, card, note, unreadable, variables } from './parts.ts';

/** A theme has about this many chart colours. */
const colours = 5;
const showGiven: FromPage = { kind: 'command', name: 'showGiven' };

interface Slice extends ProjectShare {
  tone: string;
}

export function summaryCard(summary: SummarySize | null): TemplateResult {
  const title = t('What each new thread is given');
  if (!summary) return card('summary', title, unreadable());
  const { bytes, limit, cutBytes, withheld } = summary;
  const slices = slicesOf(summary.shares);
  const scale = Math.max(bytes, limit);
  const size = t('{bytes} of {limit} bytes', { bytes: numberText(bytes), limit: numberText(limit) });
  const body = html`
    <div class="budget" aria-hidden="true" .style=${variables({ limit: limit / scale })}>
      ${slices.map(
        ({ tone, givenBytes }) =>
          html`<i class=${tone} .style=${variables({ share: givenBytes / scale })}></i>`,
      )}
      <i class="cut" .style=${variables({ share: cutBytes / scale })}></i>
    </div>
    <div class="keys">${repeat(slices, ({ project, tone }) => project ?? tone, key)}</div>
    ${cutBytes > 0 ? note(t('Codex cuts {bytes} bytes from the middle.', { bytes: numberText(cutBytes) })) : nothing}
    ${withheld ? note(say(withheld)) : nothing}
  `;
  return card('summary', title, body, button('link', showGiven, size));
}

/** What is about no project, then the largest projects, then the rest as one. */
function slicesOf(shares: readonly ProjectShare[]): Slice[] {
  const general = shares.filter(({ project }) => !project);
  const projects = shares.filter(({ project }) => project);
  const named = projects.length > colours ? projects.slice(0, colours - 1) : projects;
  const rest = projects.slice(named.length);
  const others = {
    name: t('{count} more projects', { count: numberText(rest.length) }),
    tone: `tone-${colours - 1}`,
    bytes: rest.reduce((sum, share) => sum + share.bytes, 0),
    givenBytes: rest.reduce((sum, share) => sum + share.givenBytes, 0),
  };
  return [
    ...general.map((share) => ({ ...share, name: t('General'), tone: 'general' })),
    ...named.map((share, index) => ({ ...share, tone: `tone-${index}` })),
    ...(rest.length > 0 ? [others] : []),
  ];
}

function key({ project, name, tone, bytes, givenBytes }: Slice): TemplateResult {
  const size =
    givenBytes < bytes
      ? t('{given} of {bytes}', { given: numberText(givenBytes), bytes: numberText(bytes) })
      : numberText(bytes);
  return button(
    `key ${tone}`,
    project ? { kind: 'memories', project } : showGiven,
    html`<bdi>${name}</bdi> <b>${size}</b>`,
    t('{name}: {size} bytes', { name: project ?? name, size }),
  );
}
