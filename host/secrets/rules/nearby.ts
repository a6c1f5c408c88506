import { type SecretRange, spanOf } from '../range.ts';
import { followsIdName, isGenerated, isStandIn } from './values.ts';

// No sign links these values to a label. They look the part, and their sentence or command is about credentials.

const topic =
  /pass(?:w|phrase|code)|secret|token|credential|(?:api|access|private)[-_ ]?key|密[码碼钥鑰]|口令|令牌|パスワード|トークン|비밀번호|пароль/gi;
const account =
  /\b(?:log(?:s|ged|ging)? ?(?:in|on)|sign(?:s|ed|ing)? ?in|auth\w*|account|admin|root|username|wi-?fi|unlock\w*)\b|[-/]user\b| -u |[账帐][号户]|登录|ログイン|로그인/gi;

/** How far after such a word a value may start, in characters. */
const reach = 80;
const sentenceEnd = /[\r\n。]|[.;?] /;
const word = /(?<=^|[^!-~]|["'`(=,])[\w!#$%&*+@^~-]{8,200}(?=$|[^!-~]|["'`),;]|[.:](?![!-~]))/g;

export function* findNearby(text: string): Generator<SecretRange> {
  yield* wordsAfter(
    text,
    topic,
    (value, before) => isTyped(value) || (before.endsWith(': ') && isKey(value)),
  );
  yield* wordsAfter(text, account, isTyped);
}

function* wordsAfter(
  text: string,
  cue: RegExp,
  accepts: (value: string, before: string) => boolean,
): Generator<SecretRange> {
  for (const { index } of text.matchAll(cue)) {
    const [sentence = ''] = text.slice(index, index + reach + 201).split(sentenceEnd, 1);
    if (!/\d/.test(sentence)) continue;
    for (const match of sentence.matchAll(word)) {
      const { start, end } = spanOf(match);
      if (start === 0 || start > reach || !accepts(match[0], sentence.slice(0, start))) continue;
      if (isStandIn(match[0]) || followsIdName(text, index + start)) continue;
      yield { start: index + start, end: index + end, rule: isTyped(match[0]) ? 'password' : 'named-secret' };
    }
  }
}

/** Made to pass a password policy. `Class#method`, `pkg@2`, `repo#12` and `a%20b` have the same kinds of character. */
function isTyped(value: string): boolean {
  const isNotation = /^[#@$&*]|#(?:\d+|[a-z]\w*)$|@v?\d|%[\dA-F]{2}|\*\*/.test(value);
  return (
    value.length <= 40 &&
    !isNotation &&
    [/[a-z]{3}/, /[A-Z]/, /\d/, /[!#$%&*@^]/].every((kind) => kind.test(value))
  );
}

/** One run of chance, with neither the prefix of an id nor a word of a name. */
function isKey(value: string): boolean {
  return /^[A-Za-z\d]{12,}$/.test(value) && !/[A-Z][a-z]{5}/.test(value) && isGenerated(value);
}
