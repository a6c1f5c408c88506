import { either, groupOf, type Rule } from './rule.ts';
import { isStandIn } from './values.ts';

const way = String.raw`(?:[^\n|;&\x60]|(?<=\\\r?)\n){0,200}?`;
const argument = String.raw`(?:"([^"\n]{3,200})"|'([^'\n]{3,200})'|([!#-&(-_a-~]{3,})(?<![.,;)]))`;

/** The argument that follows `flag` in a call of one of `programs`, which `|` parts. */
function command(programs: string, flag: string): Rule {
  const names = programs.split('|');
  return {
    cues: names.map((name) => `${name} `),
    pattern: new RegExp(String.raw`\b${either(names)}(?= )${way} (?:${flag})${argument}`, 'dy'),
    secretsOf(match) {
      const { text, ...span } = groupOf(match);
      return isStandIn(text) || /^--?[a-z-]+(?:=|$)/.test(text)
        ? []
        : [{ ...span, rule: 'command-password' }];
    },
  };
}

export const commandRules: readonly Rule[] = [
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
  command('bundle', String.raw`[\w.-]{1,64}\.[a-z]{2,8} `),
  command('machine', String.raw`login \S{1,100} password `),
];
