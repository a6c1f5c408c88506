import { either, type Place, placeRule } from './rule.ts';
import { isChosen, isDrawn, isGiven } from './values.ts';

// The arguments of programs.

const way = String.raw`(?:[^\n|;&\x60]|(?<=\\\r?)\n){0,200}?`;
const argument = String.raw`(?:"([^"\n]{3,200})"|'([^'\n]{3,200})'|([!#-&(-_a-~]{3,})(?<![.,;)]))`;

/** The argument that follows `flag` in a call of one of `programs`, which `|` parts. */
function command(programs: string, flag: string): Place {
  const names = programs.split('|');
  return {
    rule: 'command-password',
    cues: names.map((name) => `${name} `),
    pattern: new RegExp(String.raw`\b${either(names)}(?= )${way} (?:${flag})${argument}`, 'dy'),
    accepts: (value) => isGiven(value) && !/^--?[a-z-]+(?:=|$)/.test(value),
  };
}

const user = String.raw`["']?\w[\w.@\\-]{0,63}["']?`;
const userVerbs = ['add_user', 'create_user', 'change_password', 'set_password'].flatMap((verb) => [
  `${verb} `,
  `${verb.replace('_', '-')} `,
]);

/** No rule names the program, so the value must look the part. */
const inAnyProgram: readonly Place[] = [
  // A password's flag soon after a user's. For `mysql`, what follows `-p` and a space is the database.
  {
    rule: 'command-password',
    cues: [' -u ', ' /u:', ' --user'],
    pattern: new RegExp(
      String.raw` (?:-u |/u:|--user(?:name)?[ =])(?<!(?:mysql|mariadb|git)[^\n]{0,200})${user}(?: [^\s|;&]{1,64}){0,4}? (?:-p |/p:)${argument}`,
      'diy',
    ),
    accepts: isChosen,
  },
  // A user and then the password, after a word that makes or signs in a user.
  {
    rule: 'command-password',
    cues: [...userVerbs, 'account authorize ', '/user:'],
    pattern: new RegExp(
      String.raw`(?:${either(userVerbs)}|account authorize |/user:)${user} ${argument}`,
      'diy',
    ),
    accepts: isChosen,
  },
];

const inKnownPrograms: readonly Place[] = [
  {
    rule: 'command-password',
    cues: ['echo '],
    pattern: /\becho ["']?([^\s"']{4,200})["']? ?\| ?(?:sudo -S|[^\n|]{1,100}--password-stdin)/dy,
    accepts: isGiven,
  },
  {
    rule: 'command-password',
    cues: ['wandb ', 'cargo ', 'snyk ', 'codecov'],
    pattern: /\b(?:(?:wandb|cargo) login|snyk auth|codecov[\w -]{0,40} -t) ([\w-]{20,})/dy,
    accepts: isDrawn,
  },
  command('curl|wget|http', String.raw`(?:-u ?|--(?:proxy-)?user[ =])["']?[^\s:]{1,100}:`),
  command('mysql|mysqldump|mysqladmin|mariadb|7z', '-p'),
  command('sshpass', '-p ?'),
  command(
    'docker login|podman login|az login|oc login|helm registry login|mongo|mongosh|mongodump|mongorestore|vsce publish|ovsx publish',
    '-p ',
  ),
  command('redis-cli|valkey-cli', '-a '),
  command('sqlcmd|mosquitto_pub|mosquitto_sub|unzip|ipmitool', '-P '),
  command('ldapsearch|ldapmodify|ldapadd', '-w '),
  command('openssl', '-pass(?:in|out)? pass:'),
  command('keytool|jarsigner', '-(?:store|key)pass '),
  command('mc', String.raw`set \S{1,64} \S{1,200} \S{1,64} `),
  command('poetry', String.raw`http-basic\.\S{1,64} \S{1,64} `),
  command('bundle config', String.raw`[\w.-]{1,64}\.[a-z]{2,8} `),
  command('machine', String.raw`login \S{1,100} password `),
  // With `-n` it takes no file.
  command(
    'htpasswd',
    String.raw`-(?=[A-Za-z]{0,4}b)(?:[A-Za-z]{0,4}n[A-Za-z]{0,4}|[A-Za-mo-z]{1,5} \S{1,200}) \w\S{0,63} `,
  ),
  command('ConvertTo-SecureString', '-String |(?<=SecureString )(?!-)'),
];

export const commandRules = [...inKnownPrograms, ...inAnyProgram].map(placeRule);
