import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import type { Bench } from './bench.ts';
import type { SeededHome } from './seeded-home.ts';

/** Each baseline does less: it looks for no secrets, merges nothing, and can't be undone. */
export async function transfer(bench: Bench, home: SeededHome) {
  const host = await home.connect();
  const target = await bench.emptyHome({ store: 'v1' });
  const importer = await target.connect();
  const tarball = join(target.root, 'store.tgz');
  let archive = '';
  await bench.timeFirst({
    name: 'export',
    against: '`tar -cz`',
    ours: async () => ({ archive } = await host.request('memories/export')),
    baseline: () => spawnSync('tar', ['-czf', tarball, '-C', home.storeRoot, '--exclude=.git', '.']),
  });
  await bench.timeFirst({
    name: 'import into an empty home',
    against: '`tar -xz`',
    ours: () => importer.request('memories/import', { archive, name: 'bench.zip' }),
    baseline: () => spawnSync('tar', ['-xzf', tarball, '-C', target.project]),
  });
  await bench.timeFirst({
    name: 'reset, with its snapshot and exclusions',
    against: '`memory/reset`',
    ours: () => host.request('memories/reset'),
    async baseline(clock) {
      await home.restore();
      clock.start();
      await home.withCodex((codex) => codex.request('memory/reset', {}));
    },
  });
}
