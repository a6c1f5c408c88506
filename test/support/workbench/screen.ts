import type { Locator, Page } from 'playwright-core';
import { until } from '../../../scripts/lib/until.ts';

/** A string that the text contains, or a pattern that it matches. */
export type Name = string | RegExp;

/** VS Code draws spaces as no-break spaces, and pads labels that have icons. */
export function tidy(text: string) {
  return text.replaceAll(/\s+/g, ' ').trim();
}

export async function textsOf(elements: Locator) {
  return (await elements.allInnerTexts()).map(tidy);
}

/** Lists and editors reuse their elements, so the order in the page isn't the order on screen. */
export function topToBottom(elements: Locator) {
  return elements.evaluateAll((found: HTMLElement[]) =>
    found
      .toSorted((a, b) => a.getBoundingClientRect().top - b.getBoundingClientRect().top)
      .map((element) => element.innerText.replaceAll('\u00a0', ' ')),
  );
}

/** Of the rows that match, one whose whole label is the name wins. */
export async function bestRow(rows: Locator, name: Name, timeout?: number) {
  const matching = rows.filter({ hasText: name });
  await matching.first().waitFor({ timeout });
  const exact = matching.filter({ has: rows.page().getByText(name, { exact: true }) });
  return ((await exact.count()) > 0 ? exact : matching).first();
}

export async function tooltipOf(target: Locator) {
  const page = target.page();
  const hover = page.locator('.monaco-hover:visible').first();
  // A row that is redrawn under the pointer shows no tooltip until the pointer comes again.
  const text = await until(
    'a tooltip',
    async () => {
      await leaveHover(page);
      await target.hover();
      return hover.innerText({ timeout: 8000 }).catch(() => undefined);
    },
    45_000,
  );
  await leaveHover(page);
  return text.replaceAll('\u00a0', ' ').trim();
}

async function leaveHover(page: Page) {
  await page.mouse.move(700, 2, { steps: 2 });
  await page.locator('.monaco-hover:visible').first().waitFor({ state: 'hidden' });
}
