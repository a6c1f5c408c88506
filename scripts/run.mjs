// The only script that works before `npm ci`: it installs what is missing, then runs a task of tasks.ts.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

if (!existsSync('node_modules/tsx')) {
  // As `prepare` of an install that left out the dev dependencies, there is nothing to build with.
  if (['ci', 'install'].includes(process.env.npm_command)) process.exit(0);
  // `npm pack --dry-run` would hand its flag down.
  const install = 'npm ci --include=dev --ignore-scripts --no-audit --no-fund --no-dry-run';
  const { status } = spawnSync(install, { shell: true, stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}
await import('tsx');
await import('./tasks.ts');
