import { type SecretRange, type Span, spanOf } from '../range.ts';
import { groupOf, matchAt, type Rule } from './rule.ts';
import { followsIdName, isGenerated, isGiven } from './values.ts';

// No sign links these values to a label. They look the part, and their sentence or command is about credentials.

const topic =
  /pass(?:w|phrase|code)|secret|token|credential|(?:api|access|private)[-_ ]?key|密[码碼钥鑰]|口令|令牌|パスワード|トークン|비밀번호|пароль/gi;
const account =
  /\b(?:log(?:s|ged|ging)? ?(?:in|on)|sign(?:s|ed|ing)? ?in|auth\w*|account|admin|root|username|wi-?fi|unlock\w*)\b|[-/]user\b| -u |[账帐][号户]|登录|ログイン|로그인/gi;

/** How far after such a word a value may start, in characters. */
const reach = 80;
const upToSentence = /^.*(?:[\r\n。]|[.;?] )/s;

// Such values are far rarer than those words, so the search is for them: from a symbol, or from a colon.
const character = String.raw`[\w!#$%&*+@^~-]`;
const wordEnd = String.raw`(?=$|[^!-~]|["'\x60),;]|[.:](?![!-~])|[.:]?[.;?] )`;
/** The group is the word up to the symbol. */
const symbolInWord = new RegExp(
  `[!#$%&*@^](?:(?=${character}{4})|(?<=${character}{5}))(?<=(${character}+))${character}*`,
  'g',
);
const word = new RegExp(String.raw`(?<=[^!-~]|["'\x60(=,])${character}{8,40}${wordEnd}`, 'y');

export const nearbyRules: readonly Rule[] = [
  {
    pattern: symbolInWord,
    secretsOf({ 1: head = '', input, index }) {
      const match = matchAt(word, input, index + 1 - head.length);
      return match && isTyped(match[0]) ? ifAfter([topic, account], input, spanOf(match), 'password') : [];
    },
  },
  {
    pattern: new RegExp(String.raw`: ([A-Za-z\d]{12,200})${wordEnd}`, 'dg'),
    secretsOf(match) {
      const { text, ...span } = groupOf(match);
      return isKey(text) ? ifAfter([topic], match.input, span, 'named-secret') : [];
    },
  },
];

/** The value, if one of those words starts within reach before it, in its sentence. */
function ifAfter(words: RegExp[], text: string, { start, end }: Span, rule: string): SecretRange[] {
  const from = Math.max(0, start - reach);
  const sentence = from + (upToSentence.exec(text.slice(from, start))?.[0].length ?? 0);
  const isNear = words.some(
    (pattern) => (matchAt(pattern, text.slice(0, end), sentence)?.index ?? end) < start,
  );
  return isNear && isGiven(text.slice(start, end)) && !followsIdName(text, start)
    ? [{ start, end, rule }]
    : [];
}

/** Made to pass a password policy. `Class#method`, `pkg@2`, `repo#12` and `a%20b` have the same kinds of character. */
function isTyped(value: string): boolean {
  const isNotation = /^[#@$&*]|#(?:\d+|(?![a-z]+\d{2,}$)[a-z]\w*)$|@v?\d|%[\dA-F]{2}|\*\*/.test(value);
  return /\d/.test(value) && /[a-z]{3}/.test(value) && /[A-Z]/.test(value) && !isNotation;
}

/** One run of chance, with neither the prefix of an id nor a word of a name. */
function isKey(value: string): boolean {
  return !/[A-Z][a-z]{5}/.test(value) && isGenerated(value);
}
