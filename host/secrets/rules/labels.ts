import type { SecretRange } from '../range.ts';
import { isHarmless, isHarmlessKey } from './harmless.ts';
import { asideAt, type Link, linkAt, rangeOf, type Value, valueAt } from './links.ts';
import { matchAt, type Rule } from './rule.ts';
import {
  hasLetterAndDigit,
  isChosen,
  isGenerated,
  isGiven,
  isHexadecimal,
  isRandom,
  isStrong,
  isWordy,
} from './values.ts';

// A value that the text itself calls a password, a token or a key.

const labelEnd = String.raw`(?:[-_](?:prod|production|staging|dev|live|value|old|new)|(?<=\w)_?\d{1,2})?(?!(?<=\w)[a-z\d])`;

/** Its groups tell a password, a password's short name and a secret from a bare key. */
function label(password: string, shortPassword: string, secret: string, key: string): string {
  return `(?:(${password})|(${shortPassword})|(${secret})|${key})${labelEnd}`;
}

const latinLabel = label(
  'pass(?:word|wd(?<!\\.htpasswd|etc/passwd)|phrase|code|wort)|kennwort|contraseña|senha|mot de passe',
  '(?<![a-z])(?:pass|pwd?|psk)|(?:db|require|store|key)pass',
  'secret(?:[-_ ]?key(?:_base)?|[_ ]id)?|token|credentials?|(?:api|access|private|account|auth|app|master|license|encryption)[-_ ]?key|signing[-_ ]key|key-data|honeycomb-team',
  'key|(?<![a-z])(?:auth|pat|creds)',
);
/** What each of those starts with. */
const cues = [
  'pass,pw,psk,dbpass,requirepass,storepass,kennwort,contrase,senha,mot de',
  'secret,token,cred,api,access,private,account,auth,app,master,license,encryption,signing,key,honeycomb,pat',
].flatMap((words) => words.split(','));

const otherLabel = label(
  'пароль|密码|密碼|口令|パスワード|パスフレーズ|暗証番号|비밀번호|비번|암호',
  '(?!)',
  '密钥|密鑰|秘钥|私钥|金鑰|令牌|トークン|シークレット|秘密鍵|토큰|시크릿|токен',
  'キー|키|ключ',
);

/** The label may stand anywhere in a setting's name, unless the rest makes it something about the secret. */
const restOfName = /(?:_[A-Z\d]{1,20}){1,4}(?![a-z])|(?:_[a-z\d]{1,20}){1,4}/y;
const aboutSecret =
  /_(?:u?u?ids?|sid|name|user(?:name)?|hash(?:er)?|digest|sha\d*|fingerprint|public|pub|file|path|dir|ur[il]|arn|ref|type|version|prefix|algo\w*|policy|regex|pattern|ttl|timeout|expir\w*|age|at|ms|seconds|len(?:gth)?|min|max|count|limit|size|iterations|rounds|address|contract)(?:_|$)/i;

export const labelRules: readonly Rule[] = [
  { cues, pattern: new RegExp(latinLabel, 'iy'), secretsOf },
  { hint: /[\u0400-\u04FF\u3040-\uD7AF]/, pattern: new RegExp(otherLabel, 'gi'), secretsOf },
];

function secretsOf(match: RegExpExecArray): SecretRange[] {
  const secret = secretAfter(match.input, match) ?? secretInAside(match.input, match);
  return secret ? [secret] : [];
}

function secretAfter(text: string, match: RegExpExecArray): SecretRange | undefined {
  const [name, password, shortPassword, secret] = match;
  const before = wordsBefore(text, match);
  const rest = matchAt(restOfName, text, match.index + name.length)?.[0] ?? '';
  if (rest && aboutSecret.test(rest)) return undefined;
  const linked = linkAt(text, match.index + name.length + rest.length, isFlag(before));
  const value = linked && valueAt(text, linked.end);
  if (!linked || !value) return undefined;
  if (rest && (linked.link === 'prose' || !isPlainlySecret(value.text, Boolean(password)))) return undefined;

  if (password ?? shortPassword) {
    // "Second pass: …" and "pass `strict=True`" are sentences, while `DB_PASS: …` is a setting.
    const isSetting = Boolean(password) || linked.link === 'equals' || /[_."']$/.test(before);
    const accepted = isSetting
      ? isPassword(text, value, linked.link)
      : isStrong(value.text) && !(linked.link === 'prose' && isArgument(value.text));
    return accepted && isGiven(value.text) ? rangeOf(text, value, 'password') : undefined;
  }
  const accepted = secret
    ? isSecret(value, linked.link)
    : isKey(value, linked.link) && !isHarmlessKey(before);
  return accepted && !isHarmless(before, name) && isGiven(value.text)
    ? rangeOf(text, value, 'named-secret')
    : undefined;
}

function isFlag(before: string): boolean {
  return before.includes('--') && /(?:^|\s)--[\w-]*$/.test(before);
}

function isArgument(value: string): boolean {
  return /^-|^[\w.-]+=[^=]/.test(value);
}

/** Only for a label that means nothing else. Forty hexadecimal digits there are a commit. */
function secretInAside(text: string, match: RegExpExecArray): SecretRange | undefined {
  const [name, password, , secret] = match;
  const value = (password ?? secret ?? name === 'PAT') ? asideAt(text, match.index + name.length) : undefined;
  if (!value || /^[\da-f]{40}$/.test(value.text) || isHarmless(wordsBefore(text, match), name))
    return undefined;
  if (password) return isChosen(value.text) ? rangeOf(text, value, 'password') : undefined;
  return isRandom(value.text) && isGiven(value.text) ? rangeOf(text, value, 'named-secret') : undefined;
}

function wordsBefore(text: string, { index }: RegExpExecArray): string {
  return text.slice(Math.max(0, index - 30), index);
}

/** Under a name that only mentions a secret, a file, a class, a slug or a UUID is more likely what it seems. */
function isPlainlySecret(value: string, isPasswordName: boolean): boolean {
  return (
    isGenerated(value) ||
    (!/[./:_-]|[A-Z][a-z]+\d*[A-Z][a-z]+/.test(value) && (isPasswordName ? isStrong : isRandom)(value))
  );
}

function isPassword(text: string, value: Value, link: Link): boolean {
  if (value.text.length < 4 || /^--?[a-z-]+$/.test(value.text)) return false;
  if (/[^ -~À-ӿ]/.test(value.text)) return link === 'equals' && hasLetterAndDigit(value.text);
  if (value.text.includes(' '))
    return (
      link === 'equals' || (!/^[A-Z]|\b(?:is|be|the|your|not|must)\b/.test(value.text) && link === 'colon')
    );
  if (isStrong(value.text) || link === 'equals') return true;
  if (link === 'prose') return value.isQuoted && text[value.end] !== '`' && /^[a-z\d-]{6,}$/.test(value.text);
  // A plain word after a colon may begin a sentence, unless nothing follows it.
  return value.isQuoted || /^(?:$|[\r\n`]| --)/.test(text.slice(value.end, value.end + 3));
}

function isSecret({ text, isQuoted }: Value, link: Link): boolean {
  if (/[^!-~]|^--[a-z]/.test(text)) return false;
  if (isRandom(text)) return true;
  if (link === 'prose' || text.length < 8) return false;
  if (link === 'equals' && /^(?:[a-z]{14,}|\d{16,})$/.test(text)) return true;
  return isStrong(text) && /[A-Za-z]/.test(text) && (link === 'equals' || isQuoted || !isWordy(text));
}

/** A bare "key" is as often a map's or a table's, and those are hashes and ids. */
function isKey({ text }: Value, link: Link): boolean {
  const isCacheKey = /^(?!base64:)[A-Za-z][\w-]{0,20}:/.test(text);
  if (!isCacheKey && link !== 'prose' && /^[\w-]{10,}$/.test(text) && isGenerated(text)) return true;
  if (isCacheKey || !/^[\w+/=.~:-]{20,}$/.test(text) || !isRandom(text)) return false;
  return link !== 'prose' || !isHexadecimal(text) || text.length === 32;
}
