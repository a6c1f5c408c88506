import { type Place, placeRule } from './rule.ts';
import { isChosen, isGiven, isStrong } from './values.ts';

// A user and a password side by side, where the words before them are about signing in.

const user = String.raw`[\w.@\\-]{2,64}`;
const password = String.raw`([!#-&(-_a-~]{6,})(?<![.,;)])`;

const pairs: readonly Place[] = [
  // `login: ana / …`
  {
    rule: 'password',
    cues: ['cred', 'login'],
    pattern: new RegExp(
      String.raw`\b(?:credentials?|creds|login)(?: are| is|:) \x60?[\w.@-]{2,64}\x60?(?: ?/ ?|:)\x60?${password}`,
      'diy',
    ),
    accepts: (value) => isGiven(value) && isStrong(value) && !value.includes('/'),
  },
  // `account: ana / …`, `DB_AUTH=ana/…`, `-auth ana:…`, `-U ana%…`. Paths and owners are written so too.
  {
    rule: 'password',
    cues: ['account', 'auth', ' -u '],
    pattern: new RegExp(
      String.raw`(?:account(?: is|:) \x60?${user}\x60? / \x60?|auth(?<=[_-]auth)[ =]["']?${user}(?::|(?<==\w{2,64})/)| -u ["']?${user}%)${password}`,
      'diy',
    ),
    accepts: isChosen,
  },
  // `login("ana", "…")`, `auth=("ana", "…")`
  {
    rule: 'password',
    cues: ['login', 'auth', 'cred', 'signin', 'sign_in'],
    pattern:
      /(?:login|auth(?:enticate)?|credentials?|sign_?in)(?: ?[=:] ?)?\( ?["'][^"'\n]{1,100}["'], ?["']([^"'\n]{8,200})["']/diy,
    accepts: isChosen,
  },
  // `Client("id", "…")`. Its arguments are as often names, which are short.
  {
    rule: 'named-secret',
    cues: ['client('],
    pattern: /client\((?:["'][^"'\n]{1,100}["'], ?)?["'](\w{20,200})["'] ?\)/diy,
    accepts: isChosen,
  },
];

export const pairRules = pairs.map(placeRule);
