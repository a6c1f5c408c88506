import { setImmediate } from 'node:timers/promises';
import type { StoreFile } from '../codex/store-files.ts';
import { type Host, perHost } from '../core/host.ts';
import { dismissalsOf } from '../journal/dismissals.ts';
import { findSecrets, findSecretsInSteps } from './find.ts';
import type { SecretRange } from './range.ts';

const scanned = perHost(() => new WeakMap<StoreFile, readonly SecretRange[]>());

/** How long a scan keeps the host to itself, in milliseconds. */
const turn = 4;

/** What to mask in a file, dismissed or not. It is found once for as long as the file is unchanged. */
export function secretsOf(host: Host, file: StoreFile): readonly SecretRange[] {
  const secrets = scanned(host).get(file) ?? findSecrets(file.text);
  scanned(host).set(file, secrets);
  return secrets;
}

/** The secrets in a text, less those that the user dismissed: what to refuse, scrub or leave out. */
export function undismissedSecrets(host: Host, text: string): SecretRange[] {
  const secrets = findSecrets(text);
  if (secrets.length === 0) return secrets;
  const isDismissed = dismissalsOf(host);
  return secrets.filter(({ start, end }) => !isDismissed(text.slice(start, end)));
}

/** Fills the cache of `secretsOf`, and lets other requests through as it goes. */
export async function scanFiles(
  host: Host,
  files: readonly StoreFile[],
  signal?: AbortSignal,
): Promise<void> {
  const cache = scanned(host);
  let pauseAt = performance.now() + turn;
  for (const file of files) {
    if (cache.has(file)) continue;
    const steps = findSecretsInSteps(file.text);
    // Another request may finish the same file during a pause.
    while (!cache.has(file)) {
      const { done, value } = steps.next();
      if (done) cache.set(file, value);
      if (performance.now() < pauseAt) continue;
      await setImmediate(undefined, { signal });
      pauseAt = performance.now() + turn;
    }
  }
}
