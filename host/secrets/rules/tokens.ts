import { type SecretRange, type Span, spanOf } from '../range.ts';
import { either, groupOf, type Rule } from './rule.ts';
import { tokenFormats } from './token-formats.ts';
import { isPlaceholder, isWordy } from './values.ts';

/** A token starts a word, or follows an escape such as `\n` or `%3D`. */
const wordStart = String.raw`(?:(?<![A-Za-z\d])|(?<=\\[nrt]|%[\dA-F]{2}))`;

const formats = tokenFormats.map(([, prefixes, rest]) => `(${either(prefixes.split(' '))}${rest.source})`);

const prefixed: Rule = {
  cues: tokenFormats.flatMap(([, prefixes]) => prefixes.split(' ')),
  pattern: new RegExp(`${wordStart}(?:${formats.join('|')})`, 'y'),
  secretsOf(match) {
    const [issuer = ''] = tokenFormats[match.indexOf(match[0], 1) - 1] ?? [];
    return token(issuer, match.input, spanOf(match));
  },
};

/** A token whose mark is in its middle. One with a pattern for a mark has no cue. */
function marked(issuer: string, head: RegExp, marks: string[] | RegExp, rest: RegExp): Rule {
  const [cues, mark] = Array.isArray(marks) ? [marks, either(marks)] : [undefined, marks.source];
  return {
    cues,
    pattern: new RegExp(`${mark}(?<=${wordStart}(${head.source})${mark})${rest.source}`, cues ? 'dy' : 'dg'),
    secretsOf: (match) => token(issuer, match.input, { start: groupOf(match).start, end: spanOf(match).end }),
  };
}

const kinds = ['live', 'pat', 'sk', 'secret', 'api', 'apikey', 'token'];

export const tokenRules: readonly Rule[] = [
  prefixed,
  marked('azure', /[\w~.-]{3}\d/, ['Q~'], /[\w~.-]{30,}/),
  marked('azure', /[A-Za-z\d]{52}/, ['JQQJ9'], /[A-Za-z\d]{20,}/),
  marked('terraform', /[A-Za-z\d]{14}/, ['.atlasv1.'], /[\w=-]{20,}/),
  marked('discord', /[MNO][\w-]{22,27}/, /\.[\w-]{6}\./, /[\w-]{27,}/),
  marked('telegram', /(?:bot)?\d{8,10}/, [':AA'], /[\w-]{20,}/),
  marked('mailgun', /[\da-f]{32}/, /-[\da-f]{8}-/, /[\da-f]{8}/),
  marked('mailchimp', /[\da-f]{32}/, ['-us'], /\d{1,2}/),
  // What many issuers have in common
  marked(
    'api-key',
    /(?!pk_)[a-z]{1,10}/,
    kinds.flatMap((kind) => [`-${kind}`, `_${kind}`]),
    /[-_](?=[a-z\d]{0,20}[A-Z])[\w-]{24,}/,
  ),
];

function token(rule: string, text: string, span: Span): SecretRange[] {
  const value = text.slice(span.start, span.end);
  const isName = /[a-z]/.test(value) && isWordy(value);
  return isName || isPlaceholder(value) ? [] : [{ ...span, rule }];
}
