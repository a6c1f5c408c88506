/** A program with its arguments. No shell on this machine reads it. */
export type CommandLine = readonly string[];

/** They come first, so they win over the user's config. None of them touches host key checking. */
const sshOptions = ['RemoteCommand=none', 'ClearAllForwardings=yes'];
const sshLinkOptions = [
  ...sshOptions,
  'BatchMode=yes',
  'ConnectTimeout=10',
  // An open master connection is used, but the link never becomes one: ending it would end the user's other sessions.
  'ControlMaster=no',
  // Only at this level does ssh tell a locked key from a refused one.
  'LogLevel=DEBUG1',
];
const containerTools = new Set(['docker', 'docker-compose', 'podman', 'nerdctl', 'kubectl', 'oc']);

export function isSsh([program = '']: CommandLine): boolean {
  return nameOf(program) === 'ssh';
}

/** Runs `argv` on the host, with pipes for stdio and no prompt. */
export function piped(prefix: CommandLine, argv: CommandLine): CommandLine {
  return isSsh(prefix) ? overSsh(prefix, '-T', sshLinkOptions, argv) : [...prefix, ...argv];
}

/** Runs `argv` on the host, in a terminal. */
export function interactive(prefix: CommandLine, argv: CommandLine): CommandLine {
  if (isSsh(prefix)) return overSsh(prefix, '-t', sshOptions, argv);
  const tool = prefix.findIndex((word) => containerTools.has(nameOf(word)));
  const verb = prefix.findIndex((word, index) => index > tool && (word === 'exec' || word === 'run'));
  if (tool < 0 || verb < 0) return [...prefix, ...argv];
  const rest = prefix.slice(verb + 1).filter((word) => word !== '-T');
  return [...prefix.slice(0, verb + 1), '-t', ...rest, ...argv];
}

/** The far side's shell reads ssh's command, whichever shell that is. */
function overSsh(prefix: CommandLine, mode: string, options: string[], argv: CommandLine): CommandLine {
  const [program = '', ...own] = prefix;
  return [
    program,
    mode,
    ...options.flatMap((option) => ['-o', option]),
    ...own.filter((word) => !/^-(?:t+|T)$/.test(word)),
    ...(argv.length > 0 ? [argv.map(quoted).join(' ')] : []),
  ];
}

/** One word for sh, fish and csh alike. Double quotes are preferred, as Windows' shells know only those. */
export function quoted(word: string): string {
  if (/^[\w/.:-]+$/.test(word)) return word;
  if (word.startsWith('~/')) return `~/${quoted(word.slice(2))}`;
  if (!/["$`!]|\\(?:\\|$|\n)/.test(word)) return `"${word}"`;
  return `'${word.replace(/['\\!]/g, "'\\$&'")}'`;
}

/** Splits what a person typed at its spaces. Quotes keep a word together, and a backslash is a Windows path's. */
export function wordsOf(typed: string): string[] {
  const words = typed.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [];
  return words.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'));
}

function nameOf(program: string): string {
  return program.replace(/^.*[/\\]|\.exe$/gi, '');
}
