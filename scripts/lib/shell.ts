import { spawnSync, type SpawnSyncOptions } from 'node:child_process';

/** Something that has to be installed by hand. The message says how. */
export class MissingTool extends Error {}

/** Runs a program on this terminal, and says whether it succeeded. */
export function run(program: string, args: string[], options: SpawnSyncOptions = {}): boolean {
  // Windows starts npm, code and conda from .cmd files, which only its shell can run.
  const needsShell = process.platform === 'win32' && !/\.exe$/i.test(program);
  const command = [program, ...args].map((word) => (/\s/.test(word) ? `"${word}"` : word)).join(' ');
  const { status } = needsShell
    ? spawnSync(command, { stdio: 'inherit', shell: true, ...options })
    : spawnSync(program, args, { stdio: 'inherit', ...options });
  return status === 0;
}
