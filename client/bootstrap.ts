// The two scripts that run on the far side before the host does. Each is one line, without `!` or a backslash, so that
// it passes through any login shell.
import { type CommandLine, isSsh, piped } from './command-line.ts';

/** Starts each verdict that the scripts print. */
export const verdict = 'codex-memories:';

const uploadPatienceMs = 60_000;

/** Takes exactly the packed bundle from stdin and runs it. Old Nodes must parse it too, to say that they are old. */
function loader(size: number): string {
  return [
    `try{require('node:sqlite')}catch(e){console.error('${verdict} node-too-old '+process.versions.node);process.exit(1)}`,
    `const input=process.stdin,timer=setTimeout(()=>process.exit(1),${uploadPatienceMs});`,
    "input.once('end',()=>timer.unref()).on('readable',function load(){",
    `const packed=input.read(${size});if(packed===null)return;`,
    "clearTimeout(timer);input.removeListener('readable',load);",
    "const source=global.codexMemoriesSource=require('zlib').gunzipSync(packed).toString();",
    "require('vm').compileFunction(source,['require','exports'],{filename:'remote-host.js'})(require,{})})",
  ].join('');
}

const nodePlaces = [
  '"${NVM_DIR:-$HOME/.nvm}"/versions/node/*/bin/node',
  '"$HOME"/.vscode-server*/cli/servers/*/server/node',
  '"$HOME"/.vscode-server*/bin/*/node',
  '"$HOME"/.cursor-server/bin/*/node',
  '/opt/homebrew/bin/node',
  '/usr/local/bin/node',
];

/** Runs its arguments with the first Node that has SQLite. Nothing before that may read stdin. */
const finder = [
  'try() { [ -x "$1" ] || return; if "$1" -e "require(process.argv[1])" node:sqlite </dev/null >/dev/null 2>&1',
  'then exec "$1" --no-warnings -e "$loader"; fi; old=${old:-$1}; }',
  'loader=$1; old=',
  'try "$(command -v node)"',
  `for node in ${nodePlaces.join(' ')}; do try "$node"; done`,
  'limit=; if timeout -s KILL 5 true 2>/dev/null; then limit="timeout -s KILL 10"; fi',
  'try "$($limit "${SHELL:-sh}" -ilc "echo; echo node=; command -v node" </dev/null 2>/dev/null | sed -n "/^node=/{n;p;q;}")"',
  `if [ -n "$old" ]; then exec "$old" -e "$loader"; fi; echo ${verdict} node-missing >&2; exit 127`,
].join('; ');

/** The ways to start a host, each to be tried if the one before finds no fit Node. */
export function launchCommands(prefix: CommandLine, node: string | undefined, size: number): CommandLine[] {
  const direct = piped(prefix, [node ?? 'node', '--no-warnings', '-e', loader(size)]);
  const searching = piped(prefix, ['sh', '-c', finder, 'sh', loader(size)]);
  if (node) return [direct];
  // A login is costly, so ssh searches at once and runs plain `node` only for a system without `sh`.
  return isSsh(prefix) ? [searching, direct] : [direct, searching];
}
