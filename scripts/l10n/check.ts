import type { Bundle } from './bundles.ts';

/** Lists of English strings. */
interface Gaps {
  missing: string[];
  unused: string[];
  /** Their translations lose, add or change a placeholder, an icon, a link's target or a line break. */
  broken: string[];
}

const markup = /\{[^}]+\}|\$\([\w~-]+\)|\]\([^)]*\)|\n/g;

export function checkBundle(english: ReadonlyMap<string, unknown>, bundle: Bundle): Gaps {
  const texts = [...english.keys()];
  return {
    missing: texts.filter((text) => !bundle[text]?.trim()),
    unused: Object.keys(bundle).filter((text) => !english.has(text)),
    broken: texts.filter((text) => bundle[text] && markupOf(bundle[text]) !== markupOf(text)),
  };
}

/** A link alone on its line is drawn as a button, so that counts too. */
function markupOf(text: string): string {
  const buttons = text.match(/^\[[^\]]*\]\([^)]*\)$/gm) ?? [];
  return [...(text.match(markup) ?? []).toSorted(), buttons.length].join();
}
