import { addTo } from '../core/collections.ts';
import { isUnmistakable } from './literals.ts';
import type { Span } from './range.ts';

// Codex names a recap after a slug that the model wrote: in small letters, with `_` for each sign, and cut at 60
// characters. A note's name has `-`. A secret that got into one no longer looks like itself.

/** Less of a secret than this may be there by chance, and gives little away. */
const shortestPiece = 8;
const cutSlug = /T\d\d-\d\d-\d\d-[A-Za-z\d]{4}-([a-z\d_]{56,60})(?!\w)/dg;

/** The ways in which a file's name would spell a secret. One that is then plain words, or a number such as a year, has none. */
export function slugsOf(secret: string): string[] {
  if (secret.includes('\n')) return [];
  const slug = secret
    .toLowerCase()
    .replaceAll(/[^a-z\d]/gu, '_')
    .replace(/^_+|(?<!_)_+$/g, '');
  const isWords = /^[a-z]*$/.test(slug) || /^[a-z _-]*$/.test(secret);
  const isShortNumber = slug.length < shortestPiece && /^[\d_]*$/.test(slug);
  return isShortNumber || (isWords && !isUnmistakable(slug)) ? [] : [slug, slug.replaceAll(/_+/g, '-')];
}

/** Finds the start of a secret at the end of a recap's name. */
export class CutSlugs {
  readonly #byStart = new Map<string, string[]>();

  constructor(slugs: readonly string[]) {
    for (const slug of slugs) addTo(this.#byStart, slug.slice(0, shortestPiece), slug);
  }

  find(text: string): Span[] {
    if (this.#byStart.size === 0) return [];
    return [...text.matchAll(cutSlug)].flatMap((match) => {
      const [first, end] = match.indices?.[1] ?? [0, 0];
      for (let start = first; start <= end - shortestPiece; start++) {
        const slugs = this.#byStart.get(text.slice(start, start + shortestPiece));
        if (slugs?.some((slug) => slug.startsWith(text.slice(start, end)))) return { start, end };
      }
      return [];
    });
  }
}
