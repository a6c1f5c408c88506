import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { cliPath, projectRoot } from '../../scripts/lib/paths.ts';
import { CodexDriver } from '../../scripts/sandbox/codex-driver.ts';
import { codex } from '../../scripts/sandbox/codex-package.ts';
import { HostClient } from '../support/host-client.ts';
import type { TestHome } from '../support/test-home.ts';
import type { Bench } from './bench.ts';

const against = '`codex app-server`';

/** Node's arguments for each way to start a host. */
const entries = {
  'as the extension does': [join(projectRoot, 'dist', 'host.js')],
  'by `serve --stdio`': [cliPath, 'serve', '--stdio'],
};

async function startHost(home: TestHome, argv: string[]) {
  const host = await new HostClient(home.env, home.project, argv).initialize();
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
    for (const [how, argv] of Object.entries(entries)) {
      await timeLaunch(bench, home, `host launch to first status, ${how}, ${threads} threads`, argv);
    }
    if (process.platform !== 'win32') await idleMemory(bench, home, threads);
  }
}

function timeLaunch(bench: Bench, home: TestHome, name: string, argv: string[]) {
  return bench.time({
    name,
    against: `${against} by its npm launcher`,
    ratio: 2,
    async ours(clock) {
      const host = await startHost(home, argv);
      clock.stop();
      await host.close();
    },
    async baseline(clock) {
      const server = await startAppServer(home, [process.execPath, codex.launcher]);
      clock.stop();
      await server.close();
    },
  });
}

/** Each side has listed its threads, as under an open editor. The launcher's own Node is not counted against Codex. */
async function idleMemory(bench: Bench, home: TestHome, threads: number) {
  const host = await startHost(home, entries['as the extension does']);
  await host.request('memories/threads', { all: true });
  await host.request('memories/secrets');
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
