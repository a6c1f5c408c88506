import { spawn, spawnSync, type ChildProcess, type SpawnOptions } from 'node:child_process';

/** Something that has to be installed by hand. The message says how. */
export class MissingTool extends Error {}

/** Runs a program on this terminal, and says whether it succeeded. */
export function run(program: string, args: string[], options: SpawnOptions = {}): boolean {
  return spawnSync(...invocation(program, args, options)).status === 0;
}

/** Starts a program on this terminal, without waiting for it. */
export function launch(program: string, args: string[], options: SpawnOptions = {}): ChildProcess {
  return spawn(...invocation(program, args, options));
}

/** Windows starts npm, code and conda from .cmd files, which only its shell can run. */
function invocation(
  program: string,
  args: string[],
  options: SpawnOptions,
): [string, string[], SpawnOptions] {
  if (process.platform !== 'win32' || /\.exe$/i.test(program))
    return [program, args, { stdio: 'inherit', ...options }];
  const command = [program, ...args].map((word) => (/[\s&()^]/.test(word) ? `"${word}"` : word)).join(' ');
  return [command, [], { stdio: 'inherit', shell: true, ...options }];
}

export function hasDisplay(): boolean {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY ?? process.env.WAYLAND_DISPLAY);
}
