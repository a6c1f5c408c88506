import { strict as assert } from 'node:assert';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { cliPath, projectRoot } from '../../scripts/lib/paths.ts';
import { CodexDriver } from '../../scripts/sandbox/codex-driver.ts';
import { codex } from '../../scripts/sandbox/codex-package.ts';
import { HostClient } from '../support/host-client.ts';
import type { Bench } from './bench.ts';
import { canWatchProcesses, descendantsOf, processorShares, residentMegabytes } from './processes.ts';
import type { SeededHome } from './seeded-home.ts';

/** Node's arguments for each way to start a host. */
const entries = {
  'as the extension does': [join(projectRoot, 'dist', 'host.js')],
  'by `serve --stdio`': [cliPath, 'serve', '--stdio'],
};

export async function launch(bench: Bench, home: SeededHome) {
  for (const [how, argv] of Object.entries(entries)) {
    await bench.time({
      name: `host launch to first status, ${how}`,
      against: 'app-server launch',
      ratio: 2,
      seconds: 4,
      async ours(clock) {
        const host = await new HostClient(home.env, home.project, argv).initialize();
        await host.request('memories/status');
        clock.stop();
        await host.close();
      },
      async baseline(clock) {
        const server = new CodexDriver(home.env, home.project, [process.execPath, codex.launcher]);
        await server.initialize();
        clock.stop();
        await server.close();
      },
    });
  }
}

/** The host has answered what the extension asks at its start, and each side has listed its threads. */
export async function idle(bench: Bench, home: SeededHome) {
  if (!canWatchProcesses) return;
  const [host, server] = [await home.connect(), await home.startCodex()];
  for (const name of ['status', 'currentThread', 'secrets', 'doctor']) await host.request(`memories/${name}`);
  await host.request('memories/threads', { all: true });
  await server.listThreads();
  await sleep(3000);
  assert.deepEqual(descendantsOf(host.process.pid), []);

  const pids = [host.process.pid, server.pid];
  const against = 'idle app-server';
  const [ours, baseline] = pids.map(residentMegabytes);
  const limit = home.size <= 1000 ? 70 : undefined;
  bench.record({ name: 'idle host’s memory', unit: 'MB', ours, baseline, against, limit });
  const shares = await processorShares(pids, () => sleep(3000));
  const name = 'idle host’s share of a core';
  bench.record({ name, unit: '%', ours: shares[0], baseline: shares[1], against, limit: 0 });
}
