// The only script that works before `npm ci`: it installs what is missing, then runs scripts/<name>.ts.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const [name, ...args] = process.argv.slice(2);

function runOrExit(command, commandArgs, options) {
  const { status } = spawnSync(command, commandArgs, { cwd: root, stdio: 'inherit', ...options });
  if (status !== 0) process.exit(status ?? 1);
}

if (!existsSync(new URL('../node_modules/tsx', import.meta.url))) {
  runOrExit('npm ci --include=dev --ignore-scripts', [], { shell: true });
}
runOrExit(process.execPath, ['--import', 'tsx', `scripts/${name}.ts`, ...args]);
