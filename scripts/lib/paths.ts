import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

export const projectRoot = resolve(import.meta.dirname, '..', '..');
export const cliPath = join(projectRoot, 'dist', 'cli.js');
export const vsixPath = join(projectRoot, 'codex-memories.vsix');

/** Downloads and throwaway homes live here, because Codex treats a home in the temp folder differently. */
export const cacheFolder = join(userCacheFolder(), 'codex-memories');

function userCacheFolder(): string {
  if (process.platform === 'win32') return process.env.LOCALAPPDATA ?? join(homedir(), 'AppData', 'Local');
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Caches');
  return process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache');
}
