import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { cacheFolder } from '../lib/paths.ts';
import { MissingTool, run } from '../lib/shell.ts';

const version = '0.153.4';

/** Gives its npm prefix. It is no dev dependency, because it would take the pinned Codex's place in node_modules/.bin. */
export function installOldestCodex(): string {
  const prefix = join(cacheFolder, `codex-${version}`);
  if (existsSync(join(prefix, 'node_modules', '.package-lock.json'))) return prefix;
  mkdirSync(prefix, { recursive: true });
  const args = [
    'install',
    '--prefix',
    prefix,
    '--ignore-scripts',
    '--no-audit',
    '--no-fund',
    `@openai/codex@${version}`,
  ];
  if (!run('npm', args))
    throw new MissingTool(`Codex ${version} could not be installed. Run: npm ${args.join(' ')}`);
  return prefix;
}
