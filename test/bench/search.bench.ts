import { strict as assert } from 'node:assert';
import { spawnSync } from 'node:child_process';
import { dirname, join } from 'node:path';
import which from 'which';
import { codex } from '../../scripts/sandbox/codex-package.ts';
import type { Bench } from './bench.ts';
import type { SeededHome } from './seeded-home.ts';

const queries = {
  'a rare phrase': 'Step 11.2 before',
  'a common word': 'WEBHOOK',
  'what isn’t there': '标签打印',
};

export async function search(bench: Bench, home: SeededHome) {
  const host = await home.connect();
  const rg = ripgrep();
  for (const [kind, query] of Object.entries(queries)) {
    const ours = () => host.request('memories/search', { query });
    const baseline = () =>
      spawnSync(rg, ['-i', '-F', '-n', query, home.storeRoot], { maxBuffer: 2 ** 30 }).stdout;
    assert.equal((await ours()).total, baseline().toString().split('\n').length - 1);
    const ratio = home.size >= 1000 ? 3 : undefined;
    await bench.time({ name: `search for ${kind}`, against: '`rg -i`', ratio, seconds: 2, ours, baseline });
  }
}

/** Codex ships a ripgrep; where its package keeps it elsewhere, the system's serves. */
function ripgrep() {
  return (
    which.sync('rg', { path: join(dirname(codex.binary), '..', 'codex-path'), nothrow: true }) ??
    which.sync('rg')
  );
}
