import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';
import { watchCodex } from '../codex/watch.ts';
import type { Host } from '../core/host.ts';
import { watcher } from '../core/watcher.ts';
import { causeOf, Failure } from '../protocol/failure.ts';
import type { Program } from '../protocol/hosts.ts';

/** Runs Codex on this process's terminal, and gives its exit code as a shell would. */
export async function runHere(host: Host, { argv, env, cwd }: Program): Promise<number> {
  watchCodex(host, host.cwd);
  watcher(host).start();
  const [executable = '', ...args] = argv;
  const child = spawn(executable, args, { cwd, env: { ...host.env, ...env }, stdio: 'inherit' });
  const passOn = (signal: NodeJS.Signals): void => void child.kill(signal);
  // The terminal sends Ctrl+C to Codex itself.
  const stay = (): void => {};
  process.on('SIGINT', stay).on('SIGTERM', passOn).on('SIGHUP', passOn);
  try {
    await once(child, 'exit');
    return child.signalCode ? 128 + constants.signals[child.signalCode] : (child.exitCode ?? 1);
  } catch (error) {
    throw new Failure({ code: 'codex-not-started', cause: causeOf(error) });
  } finally {
    process.off('SIGINT', stay).off('SIGTERM', passOn).off('SIGHUP', passOn);
  }
}
