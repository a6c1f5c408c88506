import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Host } from '../../host/core/host.ts';
import { cleanUpLater } from './cleanup.ts';

/** An empty folder that goes when the test ends. */
export function scratchFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'codex-memories-')));
  cleanUpLater(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A host in this process, on a home that doesn't exist yet. */
export function scratchHost(options = {}, env = {}) {
  const host = new Host({ home: join(scratchFolder(), 'home'), ...options }, env);
  cleanUpLater(() => host.close());
  return host;
}
