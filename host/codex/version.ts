import { promisify } from 'node:util';
import type { Host } from '../core/host.ts';
import { Failure } from '../protocol/failure.ts';
import { type Codex, requireCodex } from './binary.ts';

const oldestMinor = 153;
export const oldestSupportedCodex = `0.${oldestMinor}`;

/** May run `codex --version`, so it is not for the paths that only look. */
export async function codexVersion(host: Host): Promise<string | null> {
  const { executable, version } = requireCodex(host);
  if (version) return version;
  const { execFile } = await import('node:child_process');
  const env = { ...host.env, CODEX_HOME: host.home };
  const answer = await promisify(execFile)(executable, ['--version'], {
    env,
    timeout: 10_000,
    windowsHide: true,
  }).catch(() => undefined);
  return /\d+\.\d+\.\d+\S*/.exec(answer?.stdout ?? '')?.[0] ?? null;
}

/** Asked before Codex is started: an old one makes `memories/` as it starts, which moves the user to that store. */
export async function requireSupportedCodex(host: Host): Promise<Codex> {
  const version = await codexVersion(host);
  if (version && isTooOld(version))
    throw new Failure({ code: 'codex-too-old', version, oldest: oldestSupportedCodex });
  return requireCodex(host);
}

export function isTooOld(version: string): boolean {
  const [major, minor = 0] = version.split('.').map(Number);
  // A build from source calls itself 0.0.0, and is usually the newest of all.
  return major === 0 && minor > 0 && minor < oldestMinor;
}
