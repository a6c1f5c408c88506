import { maskStart } from '../secrets/mask.ts';

/** A text as the history names it: masked, on one line and short. */
export function subjectOf(text: string, longest = 200): string {
  const start = maskStart(text, longest).replaceAll(/\s+/g, ' ');
  return text.length > longest ? `${start.replace(/\p{Surrogate}$/u, '')}…` : start;
}
