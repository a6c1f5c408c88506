import { type Place, placeRule } from './rule.ts';
import { hasLetterAndDigit, isDrawn, isGiven, isPlaceholder, isRandom, isStrong, isWordy } from './values.ts';

// Places in a URL, a header or a sentence that hold a credential.

const isToken = (value: string): boolean =>
  isGiven(value) && (isRandom(value) || (hasLetterAndDigit(value) && !isWordy(value)));

/** `user:password` in Base64. */
function isBasic(value: string): boolean {
  return /^[ -~]+:[ -~]+$/.test(Buffer.from(value, 'base64').toString('latin1').slice(0, 200).trim());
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
    cues: ['hooks.', 'discord', 'webhook.', 'outlook.', 'open.', 'maker.', 'hook.', 'api.', 'hc-ping.'],
    pattern: new RegExp(String.raw`(?:${webhooks.join('|')})([\w@/-]{12,})`, 'dy'),
    accepts: (value) => hasLetterAndDigit(value) && !isPlaceholder(value),
  },
  {
    rule: 'webhook',
    cues: ['/hook', '/webhook'],
    pattern: /\/(?:web)?hooks?\/((?:[A-Za-z\d]{1,24}\/)?[\w-]{24}[\w/-]*)/dy,
    accepts: isDrawn,
  },
  {
    rule: 'url-password',
    cues: ['://'],
    // Up to the last `@`, since passwords are pasted without escaping. A number before a `/` is a port.
    pattern:
      /:\/\/[^\s:/"`<>]{0,128}:(?!\d{1,5}[/?#,])([^\s"`<>]{1,400}?)@(?=[\w[$<{/])(?![^\s/"`,]{0,128}@)/dy,
    accepts: isGiven,
  },
  {
    rule: 'url-password',
    cues: ['://'],
    pattern: /:\/\/([\w-]{20,400})(?::[\w-]{0,20})?@/dy,
    accepts: isDrawn,
  },
  {
    rule: 'url-password',
    cues: ['@tcp(', 'jdbc:oracle:', 'sqlplus '],
    pattern:
      /(?=@tcp\()(?<=:([^\s:"`]{3,128}))|(?:jdbc:oracle:\w{1,8}:|sqlplus )\w{1,64}\/([^\s@]{3,128})@/dy,
    accepts: isGiven,
  },
  // A recap's name. Codex may have redacted the same value from its text.
  {
    rule: 'named-secret',
    cues: ['key_', 'token_', 'secret_', 'password_'],
    pattern: /(?:key|token|secret|password)_(?<=T\d\d-\d\d-\d\d-\w{4}-\w{1,60})([a-z\d]{16,60})/dy,
    accepts: (value) => hasLetterAndDigit(value) && isDrawn(value),
  },
  // A line of `.pgpass`.
  {
    rule: 'password',
    cues: [':5432:'],
    pattern: /:5432:[\w*-]{1,64}:[\w-]{1,64}:([!-_a-~]{4,})/dy,
    accepts: isGiven,
  },
  {
    rule: 'url-signature',
    cues: ['?', '&', ';'].flatMap((sign) =>
      ['sig', 'x-amz', 'x-goog', 'code=', 'appid='].map((name) => sign + name),
    ),
    pattern: /[?&;](?:sig|signature|x-amz-signature|x-goog-signature|code|appid)=([\w%+/=.~-]{16,})/diy,
    accepts: isDrawn,
  },
  {
    rule: 'authorization',
    cues: ['bearer'],
    pattern: /\bbearer[ :]{1,4}["'`]?([\w.~+/|%:-]{8,}=*)(?<![.:])/diy,
    accepts: isToken,
  },
  {
    rule: 'authorization',
    cues: ['basic ', 'auth'],
    pattern: /(?:\bbasic |auth"?[ :=]{1,3}"?)([A-Za-z\d+/]{8,}=*)/diy,
    accepts: isBasic,
  },
  {
    rule: 'authorization',
    cues: ['authorization'],
    pattern: /authorization["'`]?[ :=,]{1,4}["'`]?(?:[\w-]{2,20} )?([\w.~+/|:-]{12,}=*)(?<![.:])/diy,
    accepts: isToken,
  },
  {
    rule: 'cookie',
    cues: ['sess', 'sid='],
    pattern: /(?:sess(?:ion)?(?:[-_]?id)?|\bsid)=(?<=(?:cookie|-b )[^\n]{0,200})([\w%+/=.:-]{16,})/diy,
    accepts: isDrawn,
  },
  {
    rule: 'password',
    cues: [' password'],
    pattern:
      / password\b(?<=(?<![!-~])["'`]?([!#-&(-_a-~]{6,100})["'`]? (?:as|is|for) (?:the|a|its|my)(?: \w{1,20})? password)/dy,
    accepts: (value) => isGiven(value) && isStrong(value),
  },
  {
    rule: 'password',
    cues: ['identified '],
    pattern: /identified (?:with \w{1,40} )?by ['"]([^'"\n]{3,200})['"]/diy,
    accepts: isGiven,
  },
];

export const placeRules = places.map(placeRule);
