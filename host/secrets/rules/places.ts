import type { SecretRange } from '../range.ts';
import { hasLetterAndDigit, isPlaceholder, isRandom, isStandIn, isStrong, isWordy } from './values.ts';

/** A place in a URL, header or command that holds a credential. The pattern's one matching group is it. */
interface Place {
  rule: string;
  pattern: RegExp;
  accepts: (value: string) => boolean;
}

const isGiven = (value: string): boolean => !isStandIn(value);
const isDrawn = (value: string): boolean => isRandom(value) && !isPlaceholder(value);
const isToken = (value: string): boolean =>
  isGiven(value) && (isRandom(value) || (hasLetterAndDigit(value) && !isWordy(value)));

/** `user:password` in Base64. */
function isBasic(value: string): boolean {
  return /^[ -~]+:[ -~]+$/.test(Buffer.from(value, 'base64').toString('latin1').slice(0, 200).trim());
}

const argument = String.raw`(?:"([^"\n]{3,200})"|'([^'\n]{3,200})'|([!#-&(-_a-~]{3,})(?<![.,;)]))`;

/** The argument that follows `flag` in a call of one of `programs`. */
function command(programs: string, flag: string): Place {
  const way = String.raw`(?:[^\n|;&\x60]|(?<=\\\r?)\n){0,200}?`;
  const pattern = new RegExp(String.raw`\b(?:${programs})(?= )${way} (?:${flag})${argument}`, 'dg');
  return {
    rule: 'command-password',
    pattern,
    accepts: (value) => isGiven(value) && !/^--?[a-z-]+(?:=|$)/.test(value),
  };
}

const webhooks = [
  /hooks\.slack\.com\/(?:services|workflows|triggers)\//,
  /discord(?:app)?\.com\/api\/(?:v\d+\/)?webhooks\//,
  /(?:webhook|outlook)\.office(?:365)?\.com\/webhook(?:b2)?\//,
  /hooks\.zapier\.com\/hooks\/catch\//,
  /open\.(?:feishu\.cn|larksuite\.com)\/open-apis\/bot\/v2\/hook\//,
  /maker\.ifttt\.com\/(?:use|trigger\/[\w/-]{1,80}\/key)\//,
  /hook\.\w{1,8}\.make\.com\//,
  /api\.(?:netlify\.com\/build_hooks|vercel\.com\/v1\/integrations\/deploy)\//,
  /hc-ping\.com\//,
].map(({ source }) => source);

const places: readonly Place[] = [
  {
    rule: 'webhook',
    pattern: new RegExp(String.raw`(?:${webhooks.join('|')})([\w@/-]{12,})`, 'dg'),
    accepts: (value) => hasLetterAndDigit(value) && !isPlaceholder(value),
  },
  {
    rule: 'webhook',
    pattern: /\/(?:web)?hooks?\/((?:[A-Za-z\d]{1,24}\/)?[\w-]{24}[\w/-]*)/dg,
    accepts: isDrawn,
  },
  {
    rule: 'url-password',
    // Up to the last `@`, since passwords are pasted without escaping. A number before a `/` is a port.
    pattern:
      /:\/\/[^\s:/"`<>]{0,128}:(?!\d{1,5}[/?#,])([^\s"`<>]{1,400}?)@(?=[\w[$<{/])(?![^\s/"`,]{0,128}@)/dg,
    accepts: isGiven,
  },
  { rule: 'url-password', pattern: /:\/\/([\w-]{20,400})(?::[\w-]{0,20})?@/dg, accepts: isDrawn },
  {
    rule: 'url-password',
    pattern: /:([^\s:"`]{3,128})@tcp\(|(?:jdbc:oracle:\w{1,8}:|sqlplus )\w{1,64}\/([^\s@]{3,128})@/dg,
    accepts: isGiven,
  },
  // A line of `.pgpass`.
  { rule: 'password', pattern: /:5432:[\w*-]{1,64}:[\w-]{1,64}:([!-_a-~]{4,})/dg, accepts: isGiven },
  {
    rule: 'url-signature',
    pattern: /[?&;](?:sig|signature|x-amz-signature|x-goog-signature|code|appid)=([\w%+/=.~-]{16,})/dgi,
    accepts: isDrawn,
  },
  {
    rule: 'authorization',
    pattern: /\bbearer[ :]{1,4}["'`]?([\w.~+/|%:-]{8,}=*)(?<![.:])/dgi,
    accepts: isToken,
  },
  {
    rule: 'authorization',
    pattern: /(?:\bbasic |auth"?[ :=]{1,3}"?)([A-Za-z\d+/]{8,}=*)/dgi,
    accepts: isBasic,
  },
  {
    rule: 'authorization',
    pattern: /authorization["'`]?[ :=,]{1,4}["'`]?(?:[\w-]{2,20} )?([\w.~+/|:-]{12,}=*)(?<![.:])/dgi,
    accepts: isToken,
  },
  {
    rule: 'cookie',
    pattern: /(?:sess(?:ion)?(?:[-_]?id)?|\bsid)=(?<=(?:cookie|-b )[^\n]{0,200})([\w%+/=.:-]{16,})/dgi,
    accepts: isDrawn,
  },
  {
    rule: 'password',
    pattern:
      /\b(?:credentials?|creds|login)(?: are| is|:) `?[\w.@-]{2,64}`?(?: ?\/ ?|:)`?([!#-&(-_a-~]{6,})(?<![.,;)])/dgi,
    accepts: (value) => isGiven(value) && isStrong(value) && !value.includes('/'),
  },
  {
    rule: 'password',
    pattern:
      / password\b(?<=(?<![!-~])["'`]?([!#-&(-_a-~]{6,100})["'`]? (?:as|is|for) (?:the|a|its|my)(?: \w{1,20})? password)/dg,
    accepts: (value) => isGiven(value) && isStrong(value),
  },
  {
    rule: 'command-password',
    pattern: /\becho ["']?([^\s"']{4,200})["']? ?\| ?(?:sudo -S|[^\n|]{1,100}--password-stdin)/dg,
    accepts: isGiven,
  },
  {
    rule: 'command-password',
    pattern: /\b(?:(?:wandb|cargo) login|snyk auth|codecov[\w -]{0,40} -t) ([\w-]{20,})/dg,
    accepts: isDrawn,
  },
  command('curl|wget|http', String.raw`(?:-u ?|--(?:proxy-)?user[ =])["']?[^\s:]{1,100}:`),
  command('mysql|mysqldump|mysqladmin|mariadb|7z', '-p'),
  command('sshpass', '-p ?'),
  command(
    '(?:docker|podman|az|oc|helm registry) login|mongo|mongosh|mongodump|mongorestore|(?:vsce|ovsx) publish',
    '-p ',
  ),
  command('redis-cli|valkey-cli', '-a '),
  command('sqlcmd|mosquitto_[ps]ub|unzip|ipmitool', '-P '),
  command('ldapsearch|ldapmodify|ldapadd', '-w '),
  command('openssl', '-pass(?:in|out)? pass:'),
  command('keytool|jarsigner', '-(?:store|key)pass '),
  command('mc', String.raw`set \S{1,64} \S{1,200} \S{1,64} `),
  command('poetry', String.raw`http-basic\.\S{1,64} \S{1,64} `),
  command('bundle', String.raw`[\w.-]{1,64}\.[a-z]{2,8} `),
  command('machine', String.raw`login \S{1,100} password `),
  {
    rule: 'password',
    pattern: /identified (?:with \w{1,40} )?by ['"]([^'"\n]{3,200})['"]/dgi,
    accepts: isGiven,
  },
];

/** Most texts hold none of the places, and one search tells. */
const hint = /[/=]| -|@|bearer|basic|auth|identified|login|cred|password|:5432|bundle/i;

export function* findInPlaces(text: string): Generator<SecretRange> {
  if (!hint.test(text)) return;
  for (const { rule, pattern, accepts } of places) {
    if (text.search(pattern) < 0) continue;
    for (const match of text.matchAll(pattern)) {
      const [start, end] = match.indices?.findLast(Boolean) ?? [0, 0];
      if (accepts(text.slice(start, end))) yield { start, end, rule };
    }
  }
}
