// Times are taken inside the page, so that the driver's own polling isn't in them.
import type { Page } from 'playwright-core';

/** Call this once, before `lastInputAt`. */
export function noteInputs(page: Page) {
  return page.evaluate(() => {
    for (const type of ['mouseup', 'input'])
      addEventListener(type, () => (document.body.dataset.inputAt = String(Date.now())), true);
  });
}

export function lastInputAt(page: Page) {
  return page.evaluate(() => Number(document.body.dataset.inputAt));
}

/** The time of the first frame in which such an element holds the text. */
export async function shownAt(page: Page, selector: string, text: string) {
  const time = await page.waitForFunction(
    (wanted) =>
      [...document.querySelectorAll(wanted.selector)].some((element) =>
        element.textContent.replaceAll('\u200b', '').includes(wanted.text),
      ) && Date.now(),
    { selector, text },
  );
  return Number(await time.jsonValue());
}
