import type { SecretRange, Span } from '../range.ts';
import { matchAt } from './rule.ts';

// What ties a label to its value, and where that value ends.

const closing = String.raw`(?:\\?["'\x60]|[_*\])]){0,3}`;
const assignment = new RegExp(
  String.raw`${closing}(?:: ?(?:str|[Ss]tring))?[ \t]{0,40}(:=|<-|=>|=(?!=)|:(?!:)|>(?=[^<\n]{1,200}</)|"? value=|\r?\n {0,40}value:)(?:\*\*(?= ))?[ \t]{0,40}(?:(?:String::from|new String|SecretStr)\()?(?!\s)`,
  'y',
);
/** "… for the staging database", "… (for staging)". */
const qualifier = String.raw`(?: (?:for|of|on|to|in|für|de|del|della|do|da|du|от|для)(?: [À-ӿ\w.@\x60-]{1,40}){1,4}?| \([^)\n]{1,40}\))?`;
const verb = String.raw` (?:(?:is|was) now|(?:is |was )?(?:set|changed|reset) to|is|was|ist|est|es|è|é|to|as)(?=[ :]):?| ?[:=→|]| -+>?(?= )`;
const cjkVerb = String.raw` ?(?:[是为為はがを는은]|(?:设置|设|改|修改|更新|更换|换)[为成]了?):?`;
/** `"password", "…"` and `password("…")`. */
const nextArgument = String.raw`(?:(?<=["']), ?|(?:\.(?:fill|type|sendKeys))?\()(?=["'])`;
/** After a colon the value may be on the next line, or in a code block. */
const gap = String.raw`[ \t]{0,8}(?:(?<=: {0,8})\s{1,12}(?:\x60{3}\w{0,8}\s{1,12})?)?`;
const prose = new RegExp(
  String.raw`${closing}(?:${qualifier}(?:${verb})|${cjkVerb}|${nextArgument}|(?=[ 「"'\x60])|(?<![ -~]))${gap}`,
  'iy',
);

/** "… that the feed takes is …", "… (the user typed: …)" and "The token, …, is in the runbook." */
const aside =
  /(?: (?:that|which)(?: [\w.@-]{1,40}){1,6}? (?:is|was) | \([a-z]{1,12}(?: [a-z]{1,12}){1,5}: |, (?=[\w-]{20,200},))/iy;

const quoted =
  /\\"([^"\\\n]{1,400})\\"|"((?:[^"\\\n]|\\.){1,400})"|'([^'\n]{1,400})'|`([^`\n]{1,400})`|[“‘「『]([^”’」』\n]{1,400})[”’」』]|\*\*([^\s*]{1,400})\*\*/dy;
// Printable ASCII and accented letters, up to a quote, the next parameter or a closing tag.
const bareCharacter = String.raw`(?:(?![&;,][A-Za-z_]{1,30}=|;[A-Za-z ]{1,30}=|</|\]\(|\\[n"])[!#-&(-_a-~À-ӿ]|(?<=\w)'(?=\w\w))`;
const bareStart = new RegExp(String.raw`["'\x60]?(${bareCharacter}{1,200})`, 'dy');
const bareRest = new RegExp(`${bareCharacter}{1,1000}`, 'y');

export interface Value extends Span {
  text: string;
  isQuoted: boolean;
}

/** How plainly the text gives the value: `name = value`, `name: value`, or in a sentence. */
export type Link = 'equals' | 'colon' | 'prose';

export function linkAt(
  text: string,
  start: number,
  isFlag: boolean,
): { link: Link; end: number } | undefined {
  const sign = matchAt(assignment, text, start);
  if (sign) return { link: sign[1] === ':' ? 'colon' : 'equals', end: start + sign[0].length };
  const words = matchAt(prose, text, start);
  return words ? { link: isFlag ? 'colon' : 'prose', end: start + words[0].length } : undefined;
}

/** A value that only a clause or an aside ties to the label, which proves little. */
export function asideAt(text: string, start: number): Value | undefined {
  const words = matchAt(aside, text, start);
  return words ? valueAt(text, start + words[0].length) : undefined;
}

export function valueAt(text: string, position: number): Value | undefined {
  const inQuotes = matchAt(quoted, text, position);
  // In "`password=` is read by `login`" the quote closes a span; it opens none.
  const isQuoted = inQuotes !== null && !/^[\s,.;:)]/.test(inQuotes.findLast(Boolean) ?? '');
  const span = (isQuoted ? inQuotes : matchAt(bareStart, text, position))?.indices?.findLast(Boolean);
  if (!span) return undefined;
  const end = isQuoted ? span[1] : withoutPunctuation(text, span[0], span[1]);
  return { start: span[0], end, text: text.slice(span[0], end), isQuoted };
}

/** A value is judged by its start, and reported over its whole length. */
export function rangeOf(text: string, { start, end, isQuoted }: Value, rule: string): SecretRange {
  if (isQuoted) return { start, end, rule };
  let last = end;
  for (let rest = matchAt(bareRest, text, last); rest; rest = matchAt(bareRest, text, last))
    last += rest[0].length;
  return { start, end: withoutPunctuation(text, start, last), rule };
}

function withoutPunctuation(text: string, start: number, end: number): number {
  let last = end;
  while (last > start && '.,;:)]}'.includes(text.charAt(last - 1))) last--;
  return last;
}
