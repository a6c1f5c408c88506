import { once } from 'node:events';
import { realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import type { HostOptions } from '../protocol/core.ts';
import type { Host } from './host.ts';

const orderVariable = 'CODEX_MEMORIES_WORKER';

interface WorkOrder {
  options: HostOptions;
  job: unknown;
}

/** This program's code, if it came over stdin and so is in no file. */
export function streamedSource(): string | undefined {
  return (globalThis as { codexMemoriesSource?: string }).codexMemoriesSource;
}

/** Starts a copy of this host that outlives it and does `job`, which is any JSON. Gives the copy's process id. */
export async function startWorker(host: Host, job: unknown): Promise<number | undefined> {
  const { spawn } = await import('node:child_process');
  const { finished } = await import('node:stream/promises');
  const { home, cwd, codexPath, officialExtension } = host;
  const order: WorkOrder = { options: { home, cwd, codexPath, officialExtension }, job };
  const source = streamedSource();
  const script = source ? '-' : join(dirname(realpathSync(process.argv[1] ?? '')), 'host.js');
  const child = spawn(process.execPath, [script], {
    cwd: homedir(),
    env: { ...host.env, [orderVariable]: JSON.stringify(order) },
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
    windowsHide: true,
  });
  await Promise.all([once(child, 'spawn'), finished(child.stdin.end(source), { readable: false })]);
  child.unref();
  return child.pid;
}

/** What this process was started to do, if it is a worker. Its own children don't inherit that. */
export function takeWorkOrder(): WorkOrder | undefined {
  const order = process.env[orderVariable];
  delete process.env[orderVariable];
  return order ? (JSON.parse(order) as WorkOrder) : undefined;
}
