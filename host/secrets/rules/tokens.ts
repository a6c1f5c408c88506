import { type SecretRange, spanOf } from '../range.ts';
import { isPlaceholder, isWordy } from './values.ts';

/**
 * Tokens that name their issuer. Lengths are lower bounds, well under the real ones: issuers lengthen
 * their tokens, and Codex cuts titles. No pattern has a capturing group, and whatever must be followed
 * by something else is bounded, which keeps the search linear.
 */
const formats: Readonly<Record<string, RegExp>> = {
  // Clouds and infrastructure
  aws: /AKIA[A-Z\d]{10,}|A(?:SIA|BIA|CCA)[A-Z\d]{16}|ABSK[A-Za-z\d+/]{40,}=*|(?:IQoJb3JpZ2lu|F[wQ]oGZXIvYXdz)[A-Za-z\d+/]{20,}=*/,
  google: /AIza[\w-]{20,}|GOCSPX-[\w-]{16,}|ya29\.[\w.-]{20,}|1\/\/0[\w-]{30,}|AAAA[\w-]{7}:APA91b[\w-]{20,}/,
  azure: /[\w~.-]{3}\dQ~[\w~.-]{30,}|[A-Za-z\d]{52}JQQJ9[A-Za-z\d]{20,}/,
  alibaba: /LTAI[A-Za-z\d]{12,}/,
  tencent: /AKID[A-Za-z\d]{28,}/,
  digitalocean: /do[opr]_v1_[\da-f]{16,}/,
  heroku: /HRKU-[\w-]{20,}/,
  fly: /f[mo][12][ar]?_[\w+/-]{30,}=*/,
  netlify: /nf[pcoub]_[A-Za-z\d]{24,}/,
  render: /rnd_[A-Za-z\d]{24,}/,
  supabase: /sbp_\w{24,}|sb_secret_[\w-]{16,}/,
  planetscale: /pscale_(?:tkn|pw|oauth)_[\w-]{16,}/,
  neon: /npg_[A-Za-z\d]{12,}|napi_[a-z\d]{40,}/,
  terraform: /[A-Za-z\d]{14}\.atlasv1\.[\w=-]{20,}/,
  pulumi: /pul-[\da-f]{24,}/,
  vault: /hv[sbr]\.[\w-]{20,}/,
  doppler: /dp\.(?:pt|st|ct|sa|scim|audit)\.(?:[\w-]{1,35}\.)?[A-Za-z\d]{20,}/,
  infisical: /st\.[\da-f-]{36}\.[\da-f]{32}(?:\.[\da-f]+)?/,
  tailscale: /tskey-[\w-]{20,}/,
  age: /AGE-SECRET-KEY-1[A-Z\d]{16,}/,
  // Forges, builds and monitoring
  github: /gh[pousr]_\w{12,}|github_pat_\w{12,}/,
  gitlab: /gl(?:pat|dt|rt|ptt|cbt|ft|oas|imt|agent|soat)-[\w-]{12,}(?:\.\w{2}\.\w{6,})?|GR1348941[\w-]{16,}/,
  atlassian: /AT(?:[AC]TT3|BB)[\w=-]{20,}/,
  circleci: /CCIP(?:AT|RJ)_\w{20,}/,
  buildkite: /bk[ua][at]_\w{24,}/,
  sourcegraph: /sgp_\w{40,}/,
  sonar: /sq[apu]_[\da-f]{24,}/,
  sentry: /sntry[su]_[\w+/=]{24,}/,
  'new-relic': /NR(?:AK|II|AA)-[\w-]{20,}/,
  dynatrace: /dt0[a-z]\d\d\.[A-Z\d]{24}\.[A-Z\d]{20,}/,
  postman: /PMAK-[\da-f-]{24,}/,
  // Package registries
  npm: /npm_[A-Za-z\d]{20,}/,
  pypi: /pypi-Ag[\w-]{16,}/,
  rubygems: /rubygems_[\da-f]{16,}/,
  nuget: /oy2[a-z\d]{40,}/,
  'crates-io': /cio[A-Za-z\d]{32}(?![A-Za-z\d])/,
  docker: /dckr_[po]at_[\w-]{12,}/,
  clojars: /CLOJARS_[\da-f]{24,}/,
  jfrog: /(?:AKCp|cmVmdGtu)[A-Za-z\d]{40,}/,
  // Chat and mail
  slack: /(?:xox[a-z](?:\.xox[a-z])?|xapp)-\d[\w-]{10,}/,
  discord: /[MNO][\w-]{22,27}\.[\w-]{6}\.[\w-]{27,}/,
  telegram: /(?:bot)?\d{8,10}:AA[\w-]{20,}/,
  twilio: /SK[\da-f]{32}/,
  sendgrid: /SG\.[\w-]{16,32}\.[\w-]{8,}/,
  mailgun: /key-[\da-f]{32}(?![\da-f])|[\da-f]{32}-[\da-f]{8}-[\da-f]{8}/,
  mailchimp: /[\da-f]{32}-us\d{1,2}/,
  brevo: /x(?:key|smtp)sib-[\w-]{24,}/,
  resend: /re_[A-Za-z\d]{8}_[A-Za-z\d]{24}/,
  meta: /EAA[A-Za-z\d]{60,}/,
  // Payments
  stripe: /[sr]k_(?:live|test|prod)_\w{10,}|whsec_[A-Za-z\d+/]{16,}=*/,
  square: /sq0(?:atp|csp)-[\w-]{16,}|EAAA[\w-]{56,}/,
  braintree: /access_token\$(?:production|sandbox)\$[a-z\d]{16}\$[\da-f]{16,}/,
  flutterwave: /FLWSECK(?:_TEST)?-[\w-]{24,}/,
  paddle: /pdl_(?:live|sdbx)_apikey_\w{24,}/,
  plaid: /access-(?:production|development|sandbox)-[\da-f-]{36}/,
  // AI
  anthropic: /sk-ant-[\w-]{16,}/,
  openrouter: /sk-or-v1-[\da-f]{12,}/,
  openai: /sk-(?:proj|svcacct|admin)-[\w-]{12,}/,
  huggingface: /hf_[A-Za-z\d]{20,}/,
  groq: /gsk_[A-Za-z\d]{16,}/,
  xai: /xai-[A-Za-z\d]{24,}/,
  perplexity: /pplx-[A-Za-z\d]{24,}/,
  replicate: /r8_[A-Za-z\d]{24,}/,
  nvidia: /nvapi-[\w-]{24,}/,
  pinecone: /pcsk_\w{24,}/,
  langsmith: /lsv2_(?:pt|sk)_\w{24,}/,
  e2b: /e2b_[\da-f]{32,}/,
  runpod: /rpa_[A-Za-z\d]{32,}/,
  firecrawl: /fc-[\da-f]{32}(?![\da-f])/,
  cerebras: /csk-[a-z\d]{32,}/,
  tavily: /tvly-[\w-]{24,}/,
  // Other services
  airtable: /pat[A-Za-z\d]{14}\.[\da-f]{24,}/,
  dropbox: /sl\.(?:u\.)?[\w-]{100,}/,
  hubspot: /pat-(?:na|eu)\d-[\da-f-]{36}/,
  mapbox: /sk\.eyJ[\w.-]{24,}/,
  jwt: /(?<![-_])eyJ[\w-]{8,2000}\.(?:ey[\w-]{6,}|[\w-]{0,700}\.[\w-]{8,})(?:\.[\w-]+){0,3}/,
  // A PKCS #1 or #8 key without its frame
  'private-key': /MII[A-Za-z\d+/]{2}[AQgw]IBA(?:DAN|AK)[A-Za-z\d+/]{20,}=*/,
  // What many issuers have in common
  'api-key':
    /sk[-_][\w-]{20,}|(?!pk_)[a-z]{1,10}[-_](?:live|pat|sk|secret|api|apikey|token)[-_](?=[a-z\d]{0,20}[A-Z])[\w-]{24,}|secret_[A-Za-z\d]{40,}/,
};

const rules = Object.keys(formats);
const alternatives = Object.values(formats).map(({ source }) => `(${source})`);
// A token starts a word, or follows an escape such as `\n` or `%3D`. Most words are too short to be tried.
const token = new RegExp(
  String.raw`(?:(?<![A-Za-z\d])|(?<=\\[nrt]|%[\dA-F]{2}))(?=\S{12})(?:${alternatives.join('|')})`,
  'g',
);

export function* findTokens(text: string): Generator<SecretRange> {
  if (!/[\w-]{12}/.test(text)) return;
  for (const match of text.matchAll(token)) {
    const rule = rules[match.indexOf(match[0], 1) - 1];
    const isName = /[a-z]/.test(match[0]) && isWordy(match[0]);
    if (rule && !isName && !isPlaceholder(match[0])) yield { ...spanOf(match), rule };
  }
}
