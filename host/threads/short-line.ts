import type { KnownSecrets } from '../secrets/known.ts';
import { maskStart } from '../secrets/mask.ts';

/** Control characters steer terminals, and these marks reverse the text that follows. */
const unprintable = /[\s\p{Cc}\u202A-\u202E\u2066-\u2069]+/gu;

/** A stranger's text as one line of at most `length` characters, with its secrets masked. */
export function shortLine(text: string, length: number, known?: KnownSecrets): string {
  const start = text.trimStart();
  const read = 2 * length;
  const line = maskStart(start, read, known).replace(unprintable, ' ').trim();
  if (line.length <= length && start.length <= read) return line;
  const cut = line.slice(0, length - 1).replace(/[\uD800-\uDBFF]$/u, '');
  return `${cut.trimEnd()}…`;
}
