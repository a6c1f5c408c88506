import type { SecretRange, Span } from '../range.ts';
import { matchAt, type Rule } from './rule.ts';
import {
  hasLetterAndDigit,
  isGenerated,
  isHexadecimal,
  isRandom,
  isStandIn,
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
  'pass(?:word|wd|phrase|code|wort)|kennwort|contraseña|senha|mot de passe',
  '(?<![a-z])(?:pass|pwd?|psk)|(?:db|require|store|key)pass',
  'secret(?:[-_ ]?key(?:_base)?|[_ ]id)?|token|credentials?|(?:api|access|private|account|auth|app|master|license|encryption)[-_ ]?key|signing[-_ ]key|key-data|honeycomb-team',
  'key|(?<![a-z])(?:auth|pat|creds)',
);
/** What each of those starts with. */
const cues = `pass,pw,psk,dbpass,requirepass,storepass,kennwort,contrase,senha,mot de,secret,token,cred,api,access,private,account,auth,app,master,license,encryption,signing,key,honeycomb,pat`;

const otherLabel = label(
  'пароль|密码|密碼|口令|パスワード|パスフレーズ|暗証番号|비밀번호|비번|암호',
  '(?!)',
  '密钥|密鑰|秘钥|私钥|金鑰|令牌|トークン|シークレット|秘密鍵|토큰|시크릿|токен',
  'キー|키|ключ',
);

/** Keys and tokens that open nothing. */
const harmless =
  /(?:public|publishable|pub|idempotency|page|next|continuation|cursor|redacted)[-_ ]?$|\d{12}:$/i;
const harmlessKey =
  /(?:site|cache|primary|signing|foreign|partition|sort|object|s3|dedupe?|lookup|gpg|host|project|issue|row|lock|hash|kms)[-_ ]?$/i;

/** The label may stand anywhere in a setting's name, unless the rest makes it something about the secret. */
const restOfName = /(?:_[A-Z\d]{1,20}){1,4}(?![a-z])|(?:_[a-z\d]{1,20}){1,4}/y;
const aboutSecret =
  /_(?:u?u?ids?|sid|name|user(?:name)?|hash(?:er)?|digest|sha\d*|fingerprint|public|pub|file|path|dir|ur[il]|arn|ref|type|version|prefix|algo\w*|policy|regex|pattern|ttl|timeout|expir\w*|age|at|ms|seconds|len(?:gth)?|min|max|count|limit|size|iterations|rounds|address|contract)(?:_|$)/i;

const closing = String.raw`(?:\\?["'\x60]|[_*\])]){0,3}`;
const assignment = new RegExp(
  String.raw`${closing}(?:: ?(?:str|[Ss]tring))?[ \t]{0,40}(:=|<-|=>|=(?!=)|:(?!:)|>(?=[^<\n]{1,200}</)|"? value=|\r?\n {0,40}value:)(?:\*\*(?= ))?[ \t]{0,40}(?:(?:String::from|new String|SecretStr)\()?(?!\s)`,
  'y',
);
const prose = new RegExp(
  String.raw`${closing}(?:(?: (?:for|of|on|to|in|für|de|du|от|для)(?: [À-ӿ\w.@\x60-]{1,40}){1,4}?| \([^)\n]{1,40}\))?(?: (?:(?:is|was) now|(?:is |was )?(?:set|changed|reset) to|is|was|ist|est|es|to|as)(?=[ :]):?| ?[:=→|]| -+>?(?= ))| ?(?:[是为為はがを는은]|(?:设置|设|改|修改)[为成]):?|(?:(?<=["']), ?|(?:\.(?:fill|type|sendKeys))?\()(?=["'])|(?=[ 「"'\x60])|(?<![ -~]))[ \t]{0,8}(?:(?<=: {0,8})\s{1,12}(?:\x60{3}\w{0,8}\s{1,12})?)?`,
  'iy',
);

const quoted =
  /\\"([^"\\\n]{1,400})\\"|"((?:[^"\\\n]|\\.){1,400})"|'([^'\n]{1,400})'|`([^`\n]{1,400})`|[“‘「『]([^”’」』\n]{1,400})[”’」』]|\*\*([^\s*]{1,400})\*\*/dy;
// Printable ASCII and accented letters, up to a quote, the next parameter or a closing tag.
const bareCharacter = String.raw`(?:(?![&;,][A-Za-z_]{1,30}=|;[A-Za-z ]{1,30}=|</|\]\(|\\[n"])[!#-&(-_a-~À-ӿ]|(?<=\w)'(?=\w\w))`;
const bareStart = new RegExp(String.raw`["'\x60]?(${bareCharacter}{1,200})`, 'dy');
const bareRest = new RegExp(`${bareCharacter}{1,1000}`, 'y');

interface Value extends Span {
  text: string;
  isQuoted: boolean;
}

/** How plainly the text gives the value: `name = value`, `name: value`, or in a sentence. */
type Link = 'equals' | 'colon' | 'prose';

export const labelRules: readonly Rule[] = [
  { cues: cues.split(','), pattern: new RegExp(latinLabel, 'iy'), secretsOf },
  { hint: /[\u0400-\u04FF\u3040-\uD7AF]/, pattern: new RegExp(otherLabel, 'gi'), secretsOf },
];

function secretsOf(match: RegExpExecArray): SecretRange[] {
  const secret = secretAfter(match.input, match);
  return secret ? [secret] : [];
}

function secretAfter(text: string, match: RegExpExecArray): SecretRange | undefined {
  const [name, password, shortPassword, secret] = match;
  const before = text.slice(Math.max(0, match.index - 30), match.index);
  const rest = matchAt(restOfName, text, match.index + name.length)?.[0] ?? '';
  if (aboutSecret.test(rest)) return undefined;
  const linked = linkAt(text, match.index + name.length + rest.length, /(?:^|\s)--[\w-]*$/.test(before));
  const value = linked && valueAt(text, linked.end);
  if (!linked || !value || isStandIn(value.text)) return undefined;
  if (rest && (linked.link === 'prose' || !isPlainlySecret(value.text, Boolean(password)))) return undefined;

  if (password ?? shortPassword) {
    // "Second pass: …" is a sentence, while `DB_PASS: …` is a setting.
    const isSetting = Boolean(password) || linked.link === 'equals' || /[_."']$/.test(before);
    const accepted = isSetting ? isPassword(text, value, linked.link) : isStrong(value.text);
    return accepted ? rangeOf(text, value, 'password') : undefined;
  }
  if (harmless.test(before) || (!secret && harmlessKey.test(before))) return undefined;
  const accepted = secret ? isSecret(value, linked.link) : isKey(value, linked.link);
  return accepted ? rangeOf(text, value, 'named-secret') : undefined;
}

function linkAt(text: string, start: number, isFlag: boolean): { link: Link; end: number } | undefined {
  const sign = matchAt(assignment, text, start);
  if (sign) return { link: sign[1] === ':' ? 'colon' : 'equals', end: start + sign[0].length };
  const words = matchAt(prose, text, start);
  return words ? { link: isFlag ? 'colon' : 'prose', end: start + words[0].length } : undefined;
}

function valueAt(text: string, position: number): Value | undefined {
  const inQuotes = matchAt(quoted, text, position);
  // In "`password=` is read by `login`" the quote closes a span; it opens none.
  const isQuoted = inQuotes !== null && !/^[\s,.;:)]/.test(inQuotes.findLast(Boolean) ?? '');
  const span = (isQuoted ? inQuotes : matchAt(bareStart, text, position))?.indices?.findLast(Boolean);
  if (!span) return undefined;
  const end = isQuoted ? span[1] : withoutPunctuation(text, span[0], span[1]);
  return { start: span[0], end, text: text.slice(span[0], end), isQuoted };
}

/** A value is judged by its start, and reported over its whole length. */
function rangeOf(text: string, { start, end, isQuoted }: Value, rule: string): SecretRange {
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
