import { hashOf } from '../journal/contents.ts';

const unspaced = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}ー`;
const wordPattern = new RegExp(
  String.raw`([${unspaced}]+)|\d+(?:\.\d+)+|(?:(?![${unspaced}])[\p{L}\p{M}\p{N}])+`,
  'gu',
);
const asciiWordPattern = /\d+(?:\.\d+)+|[a-z\d]+/g;

/** English grammar, and the frame that Codex puts around any fact. */
const fillers = new Set(
  `a an the and or but of to in on at by for from with as is are was were be been it its s this that these those
  i me my we our you your they their them he she his her do does did has have had will would should can then than
  when so if user users said asked note noted remember`.split(/\s+/),
);

/** What a line says, apart from case, width, spacing, quoting and a full stop. */
export function plain(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replaceAll(/[`*"“”]/g, '')
    .replaceAll(/\s{2,}|[^\S ]/g, ' ')
    .trim()
    .replace(/[.。]$/, '');
}

/** How the journal knows a forgotten line without holding it. */
export function fingerprint(text: string): string {
  return hashOf(plain(text));
}

/** The telling words of a `plain` text, in order. */
export function wordsOf(text: string): string[] {
  return tokensOf(text)
    .map(wordOf)
    .filter((word) => word !== undefined);
}

/** Words as they are written. Scripts without spaces give overlapping pairs of characters. */
export function tokensOf(text: string): string[] {
  return /[^ -~]/.test(text)
    ? [...text.matchAll(wordPattern)].flatMap(([word, run]) => (run ? pairsOf(run) : word))
    : (text.match(asciiWordPattern) ?? []);
}

/** Undefined for a token that tells nothing. */
export function wordOf(token: string): string | undefined {
  return fillers.has(token) ? undefined : stem(token);
}

/** Words that a model would carry over unchanged: those with a digit, a joining sign or a capital that no sentence starts with. */
export function namesIn(text: string): string[] {
  const words = [...text.matchAll(/[A-Za-z\d][\w-]{2,}[A-Za-z\d]/g)];
  const startsSentence = (index: number): boolean =>
    /(?:^|[.:!?"“] ?)$/.test(text.slice(Math.max(0, index - 3), index));
  return words
    .filter(
      ({ 0: word, index }) => /[\d_-]|.[A-Z]/.test(word) || (/^[A-Z]/.test(word) && !startsSentence(index)),
    )
    .map(([word]) => word.toLowerCase());
}

function pairsOf(run: string): string[] {
  const characters = Array.from(run);
  return characters.length === 1
    ? characters
    : characters.slice(1).map((next, at) => `${characters[at]}${next}`);
}

/** Enough for "running" to meet "runs", and "migration" "migrate". */
function stem(word: string): string {
  if (word.length < 4 || !/^[a-z]+$/.test(word)) return word;
  const root = word.replace(/(?:ions?|ing|ed|es|ly|s|e)$/, '');
  return root.length < 3 ? word : root.replace(/(.)\1$/, '$1');
}
