import { spawnSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { codex, type TestHome } from './index.ts';

const unshare = [
  'unshare',
  '--map-root-user',
  '--mount',
  'sh',
  '-c',
  'mount --bind "$0" /etc && exec "$@"',
] as const;

/** Only in a mount namespace can the real Codex be given system files without touching the machine's. */
export const codexSeesSystemFiles = spawnSync(unshare[0], [...unshare.slice(1), '/etc', 'true']).status === 0;

/** A home's own /etc/codex: `env` shows it to the product, and `command` starts a Codex that sees it if one can. */
export function systemConfig(home: TestHome) {
  const folder = join(home.root, 'etc', 'codex');
  mkdirSync(folder, { recursive: true });
  const command: [string, ...string[]] = codexSeesSystemFiles
    ? [...unshare, join(home.root, 'etc'), codex.binary]
    : [codex.binary];
  return { folder, command, env: { CODEX_MEMORIES_SYSTEM_DIR: folder } };
}
