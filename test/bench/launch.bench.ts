import { execFileSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { CodexDriver } from '../../scripts/sandbox/codex-driver.ts';
import { codex } from '../../scripts/sandbox/codex-package.ts';
import type { TestHome } from '../support/test-home.ts';
import type { Bench } from './bench.ts';

const against = '`codex app-server`';

async function startHost(home: TestHome) {
  const host = await home.connect();
  await host.request('memories/status');
  return host;
}

function startAppServer(home: TestHome, command: [string, ...string[]]) {
  return new CodexDriver(home.env, home.project, command).initialize();
}

function residentMegabytes(pid: number | undefined) {
  return Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)], { encoding: 'utf8' })) / 1024;
}

export default async function launch(bench: Bench) {
  for (const threads of bench.sizes) {
    const home = await bench.home(threads);
    await bench.time({
      name: `host launch to first status, ${threads} threads`,
      against: `${against} by its npm launcher`,
      ratio: 2,
      async ours(clock) {
        const host = await startHost(home);
        clock.stop();
        await host.close();
      },
      async baseline(clock) {
        const server = await startAppServer(home, [process.execPath, codex.launcher]);
        clock.stop();
        await server.close();
      },
    });
    if (process.platform !== 'win32') await idleMemory(bench, home, threads);
  }
}

/** Each side has listed its threads, as under an open editor. The launcher's own Node is not counted against Codex. */
async function idleMemory(bench: Bench, home: TestHome, threads: number) {
  const host = await startHost(home);
  await host.request('memories/threads', { all: true });
  const server = await startAppServer(home, [codex.binary]);
  await server.listThreads();
  await sleep(3000);
  bench.record({
    name: `idle host's memory, ${threads} threads`,
    unit: 'MB',
    ours: residentMegabytes(host.process.pid),
    baseline: residentMegabytes(server.pid),
    against,
    limit: threads <= 1000 ? 70 : undefined,
  });
  await Promise.all([host.close(), server.close()]);
}
