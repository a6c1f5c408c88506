// What tells a credential from the words, names and stand-ins that appear in the same places.

const piece = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;
const unpronounceable = /^[^aeiouy]+$|[^aeiouy]{5}|q[^ul]|[jvwxz][^aeiouyprst]./i;

/** The share of a value's letters and digits that could be read aloud as words. */
function wordShare(value: string): number {
  // Among small letters, a run of capitals is as likely chance as a word.
  const capitalWeight = /[a-z]/.test(value) ? 0.5 : 1;
  let total = 0;
  let words = 0;
  for (const text of value.match(piece) ?? []) {
    total += text.length;
    if (text.length < 3 || unpronounceable.test(text)) continue;
    words += text.length * (/[a-z]/.test(text) ? 1 : capitalWeight);
  }
  return total === 0 ? 1 : words / total;
}

/** `hub_download_with_retry`, `refreshAccessToken`, `NPM_TOKEN`: made of words. */
export function isWordy(value: string): boolean {
  const parts = value.split(/[-_./:]+/);
  const isSlug = parts.length > 2 && parts.every((part) => /^(?:[a-z]{0,15}|[A-Z]{0,15})\d{0,4}$/.test(part));
  return isSlug || (wordShare(value) > 0.75 && !/[a-z]{16}|[A-Z]{16}/.test(value));
}

export function hasLetterAndDigit(value: string): boolean {
  return /\d/.test(value) && /[A-Za-z]/.test(value);
}

/** Drawn at random, by its look. Hashes and UUIDs are too. */
export function isRandom(value: string): boolean {
  if (value.length < 16) return false;
  const isVaried = hasLetterAndDigit(value) || /[a-z][A-Z]|[a-z]{20}|[A-Z]{20}/.test(value);
  return isVaried && !isWordy(value) && !isLocation(value);
}

/** Hashes and ids keep to one case, and names change theirs once a word. Keys change it all the time. */
export function isGenerated(value: string): boolean {
  const count = (pattern: RegExp): number => value.match(pattern)?.length ?? 0;
  const least = Math.min(4, value.length / 12);
  return (
    count(/[G-Z]/g) >= least &&
    count(/[a-z][A-Z]|[A-Z]{2}[a-z]|[A-Za-z]\d+[A-Za-z]/g) >= value.length / 7 &&
    count(/[g-z]/g) >= least &&
    /\d|[A-Z]{3}/.test(value) &&
    !isWordy(value) &&
    !isLocation(value)
  );
}

const idName =
  /(?:\bids?|[a-z]Id|_id|hash|digest|checksum|integrity|md5|sha\d*|etag|nonce|fingerprint|signature|cursor|(?:page|pagination|next|starting|continuation)[-_ ]?token|(?:public|publishable|pub|site|host)[-_ ]?key|address|wallet|folder|sheet|doc(?:ument)?|playlist|trace|request|version|base64)(?: is| was)?\W{0,6}$/i;

/** Whether the words before a position call what follows an id, a hash or something else that is public. */
export function followsIdName(text: string, position: number): boolean {
  return idName.test(text.slice(Math.max(0, position - 40), position));
}

/** No word of a sentence looks like this. */
export function isStrong(value: string): boolean {
  if (value.length < 6 || /^[(#]|\s|^[\w.+-]+@[\w-]+\.[a-z.]+$/.test(value)) return false;
  return hasLetterAndDigit(value) || /^\d+$|[A-Za-z][!@#$%^&*+=~]+[A-Za-z]/.test(value) || isRandom(value);
}

/** A hash or a UUID: a secret only where the text says so. */
export function isHexadecimal(value: string): boolean {
  return /^(?:0x)?[\da-f-]+$/i.test(value);
}

const filler = /x{4,}|X{4,}|0{8,}|\*{3,}|\.{3,}/g;
const standIn =
  /example|placeholder|redacted|change[-_]?(?:me|it|this)|replace[-_]?me|dummy|(?<![a-z])(?:your|fake|sample|todo|insert|here)(?![a-z])|^your/gi;

/** `ghp_xxxx…`, `your-key-here`. Filler beside a real token leaves it a token. */
export function isPlaceholder(value: string): boolean {
  if (/EXAMPLE(?:KEY)?$/.test(value) && value.length <= 40) return true;
  // Nobody adds a digit and a sign to a stand-in, but every password policy asks for them.
  if (/\d/.test(value) && /[!@#%^&]/.test(value)) return false;
  const rest = value.replace(filler, '').replace(standIn, '');
  return rest.length < value.length && (rest.length < 20 || !isRandom(rest));
}

const variable =
  /^(?:\\?\$(?:[{(]|env:|\d$|[A-Z_][A-Z\d_]*(?![^/:.-])|[a-z_][A-Za-z_]*$)|%\w+%|%[sd(]|[#%]?\{(?:[{% "']|[A-Za-z_.]+\d?(?!\w))|[<[]["'A-Za-z_ -]*(?:$|\d?[>\]])|\(?(?:self|cls|this)\.[A-Za-z_]|!(?:Ref|Sub|vault|secret)\b)/;
const code =
  /^[&*@]?[A-Za-z_][\w.:>?-]*[([<](?:$|["'`$]|[A-Za-z_., ]*$|[\w., ]*[)\]>]|[a-z_.]+[([])|^(?![A-Z][a-z]+\.[A-Z][a-z]+\d)[A-Za-z_]+(?:(?:\??\.|::|->)[A-Za-z_]+\d{0,2})+!?$/;
const constant = /^[A-Z][A-Z\d]{0,15}(?:_[A-Z]+\d{0,2})+$/;

/** It says where the credential is, such as a variable, a call or a file. */
function isReference(value: string): boolean {
  return (
    variable.test(value) ||
    (code.test(value) && wordShare(value) > 0.5) ||
    constant.test(value) ||
    isLocation(value)
  );
}

function isLocation(value: string): boolean {
  if (/^(?:[a-z][a-z\d+]*:\/\/|arn:|~[/\\]|\.\.?[/\\]|[A-Za-z]:\\)/.test(value)) return true;
  if (/\.(?:md|txt|json|ya?ml|toml|env|pem|key|p12|[cm]?[jt]sx?|py|rs|go|rb|sh)(?::\d+)?$/.test(value))
    return true;
  return /^\/?[a-z._-]{3}[\w.@-]*\/[\w./@-]*$/.test(value) && wordShare(value) > 0.5;
}

const ordinary = new Set(
  `true false null nil none undefined yes off empty blank unset set unknown invalid valid wrong correct incorrect
  optional string str text varchar bytes number int bool boolean any secret secrets token credentials auth hidden default same test
  user username value prompt input stdin env file vault keychain ask auto see use the not new old from via await
  reset field hash length policy manager only never always broken works weak strong short long foo bar 1password
  bcrypt scrypt argon2 argon2i argon2id pbkdf2 base64 base32 utf-8 utf8 oauth2 bearer basic include omit write read
  same-origin n/a tbd okay fail fails error success done form page flow postgres mysql root guest`.split(
    /\s+/,
  ),
);

/** What people write after "password:" when they describe one. */
function isDescription(value: string): boolean {
  const lower = value.toLowerCase();
  return (
    ordinary.has(lower) ||
    /^(?:[a-z_.-]*[_.-]|my)?(?:pass(?:word|wd|phrase)?|pwd|secret|token|(?:api)?key)s?$/.test(lower) ||
    /^[a-z][A-Za-z]*(?:Pass(?:word)?|Secret|Token|Key)s?$/.test(value) ||
    /^(?:re-?)?[a-z]{2,10}(?:ed|ing|less)$/.test(lower) ||
    /^(?:(?:scram-|hmac-)?sha|md|aes|rsa|[hre]s|ed|x)-?\d+(?:-[a-z]+)?$|^v?\d+(?:\.\d+)+|^\d{4}-\d\d-\d\d/.test(
      lower,
    ) ||
    /^\d{1,4}\+?(?:[smhd]|ms|min|days|chars|bits|bytes|(?:-[a-z]+)+)$/.test(value)
  );
}

export function isDrawn(value: string): boolean {
  return isRandom(value) && !isPlaceholder(value);
}

/** A password by its look alone: a word and a number, perhaps with a symbol, or else chance. A name has `-`, `_` or `.`. */
export function isChosen(value: string): boolean {
  const isWordAndNumber =
    /^[A-Za-z\d!#$%&*@^]{8,40}$/.test(value) && /[a-z]{3}/.test(value) && /\d\d|\d.*\W|\W.*\d/.test(value);
  return (
    (isWordAndNumber || isGenerated(value) || (/^\w{20,}$/.test(value) && isRandom(value))) && isGiven(value)
  );
}

/** The credential itself, and nothing that stands where one would: a mask, a placeholder, a reference or a description. */
export function isGiven(value: string): boolean {
  return (
    /[A-Za-z\d]/.test(value) &&
    !value.includes('••••') &&
    !isPlaceholder(value) &&
    !isReference(value) &&
    !isDescription(value)
  );
}
