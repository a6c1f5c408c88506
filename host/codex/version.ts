import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import type { Host } from '../core/host.ts';
import { requireCodex } from './binary.ts';

export const oldestSupportedCodex = '0.153';

/** May run `codex --version`, so it is not for the paths that only look. */
export async function codexVersion(host: Host): Promise<string | null> {
  const { executable, version } = requireCodex(host);
  if (version) return version;
  const env = { ...host.env, CODEX_HOME: host.home };
  const answer = await promisify(execFile)(executable, ['--version'], { env, timeout: 10_000 }).catch(
    () => undefined,
  );
  return /\d+\.\d+\.\d+\S*/.exec(answer?.stdout ?? '')?.[0] ?? null;
}

export function isTooOld(version: string): boolean {
  // A build from source calls itself 0.0.0, and is usually the newest of all.
  return (
    !version.startsWith('0.0.0') && version.localeCompare(oldestSupportedCodex, 'en', { numeric: true }) < 0
  );
}
