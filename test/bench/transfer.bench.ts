import { spawnSync } from 'node:child_process';
import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Bench } from './bench.ts';

/** Codex can neither export nor import, so the baselines are what a user would do by hand. */
export default async function transfer(bench: Bench) {
  const source = await bench.emptyHome({ store: 'v1' });
  await source.seed({ threads: 1000, recaps: 256, facts: 25 });
  const host = await source.connect();
  const tarball = join(source.root, 'store.tgz');
  await bench.time({
    name: 'export, 256 recaps',
    against: '`tar -cz`, which finds no secrets',
    runs: 5,
    ours: () => host.request('memories/export'),
    baseline: () => spawnSync('tar', ['-czf', tarball, '-C', source.storeRoot, '.']),
  });

  const { archive } = await host.request('memories/export');
  const target = await (await bench.emptyHome({ store: 'v1' })).connect();
  const copy = join(source.root, 'copy');
  await bench.time({
    name: 'import, 256 recaps',
    against: 'copying the folder, which Codex would undo',
    runs: 3,
    async ours(clock) {
      await target.request('memories/import', { archive, name: 'bench.zip' });
      clock.stop();
      await target.request('memories/undo');
    },
    baseline(clock) {
      cpSync(source.storeRoot, copy, { recursive: true });
      clock.stop();
      rmSync(copy, { recursive: true });
    },
  });

  // A reset spends its home, so each side runs once, on a home of its own.
  const timed = async (work: () => Promise<unknown>) => {
    const start = performance.now();
    await work();
    return performance.now() - start;
  };
  const other = await bench.emptyHome({ store: 'v1' });
  await other.seed({ threads: 1000, recaps: 256, facts: 25 });
  bench.record({
    name: 'reset with snapshot and exclusions, 1,000 threads (one run)',
    against: 'Codex’s `memory/reset`, which has neither',
    unit: 'ms',
    ours: await timed(() => host.request('memories/reset')),
    baseline: await timed(() => other.withCodex((codex) => codex.request('memory/reset', {}))),
  });
}
