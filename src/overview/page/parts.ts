import { t } from '@vscode/l10n';
import { html, nothing, type TemplateResult } from 'lit-html';
import { userLocale } from '../../../host/protocol/wording/language.ts';
import type { FromPage } from '../messages.ts';

declare function acquireVsCodeApi(): { postMessage(message: FromPage): void };

/** Whatever a template can hold. Strings are always rendered as text. */
export type View = TemplateResult | string | typeof nothing;

const vscode = acquireVsCodeApi();

export function send(message: FromPage): void {
  vscode.postMessage(message);
}

export function date(time: number): string {
  return new Date(time).toLocaleDateString(userLocale(), { month: 'short', day: 'numeric' });
}

/** For `.style`: the content security policy forbids the attribute, but not the property. */
export function variables(values: Record<string, number>): string {
  return Object.entries(values)
    .map(([name, value]) => `--${name}: ${value}`)
    .join(';');
}

/** `label` is for content that does not speak for itself, such as a bar. */
export function button(style: string, message: FromPage, content: View, label?: string): TemplateResult {
  return html`<button
    class=${style}
    aria-label=${label ?? nothing}
    title=${label ?? nothing}
    @click=${() => send(message)}
  >
    ${content}
  </button>`;
}

export function card(id: string, title: string, body: View, aside: View = nothing): TemplateResult {
  return html`
    <section id=${id} class="card" aria-labelledby="${id}-title">
      <header>
        <h2 id="${id}-title" tabindex="-1">${title}</h2>
        ${aside}
      </header>
      ${body}
    </section>
  `;
}

export function note(text: string): TemplateResult {
  return html`<p class="note">${text}</p>`;
}

export function unreadable(): TemplateResult {
  return note(t('This could not be read. The findings below say why.'));
}
