import { strict as assert } from 'node:assert';
import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import which from 'which';
import { codex } from '../../scripts/sandbox/codex-package.ts';
import type { HostClient } from '../support/host-client.ts';
import type { TestHome } from '../support/test-home.ts';
import type { Bench } from './bench.ts';

/** Codex ships a ripgrep; where its package keeps it elsewhere, the system's serves. */
function ripgrep() {
  return (
    which.sync('rg', { path: join(dirname(codex.binary), '..', 'codex-path'), nothrow: true }) ??
    which.sync('rg')
  );
}

const queries = { 'a rare phrase': 'Step 101.2 before', 'a common word': 'WEBHOOK', 'no match': '标签打印' };

export default async function memories(bench: Bench) {
  for (const threads of bench.sizes) {
    const home = await bench.home(threads);
    const host = await home.connect();
    await searching(bench, home, host);
    await listing(bench, home, host);
    await host.close();
  }
}

async function searching(bench: Bench, home: TestHome, host: HostClient) {
  const rg = ripgrep();
  const recaps = home.files().filter((file) => file.startsWith('rollout_summaries/')).length;
  for (const [kind, query] of Object.entries(queries)) {
    const ours = () => host.request('memories/search', { query });
    const baseline = () =>
      spawnSync(rg, ['-i', '-F', '-n', query, home.storeRoot], { maxBuffer: 2 ** 30 }).stdout;
    assert.equal((await ours()).total, baseline().toString().split('\n').length - 1);
    await bench.time({
      name: `search for ${kind}, ${recaps} recaps`,
      against: '`rg -i`',
      ratio: 3,
      runs: 41,
      ours,
      baseline,
    });
  }
  await bench.time({
    name: `first search of a new host, ${recaps} recaps`,
    runs: 5,
    async ours(clock) {
      const fresh = await home.connect();
      clock.start();
      await fresh.request('memories/search', { query: 'webhook' });
      clock.stop();
      await fresh.close();
    },
  });
}

async function listing(bench: Bench, home: TestHome, host: HostClient) {
  const size = `MEMORY.md of ${Math.round(statSync(join(home.storeRoot, 'MEMORY.md')).size / 1000)} KB`;
  const original = home.read('MEMORY.md');
  let edits = 0;
  await bench.time({ name: `\`list --json\` from a shell, ${size}`, runs: 5, ours: () => home.json('list') });
  await bench.time({ name: `list on a running host, ${size}`, ours: () => host.request('memories/list') });
  await bench.time({
    name: `the view and a project in it after an edit, ${size}`,
    limit: original.length < 1_000_000 ? 250 : undefined,
    runs: 7,
    async ours(clock) {
      // Consolidations are hours apart, so the host first finishes recording the last edit in its history.
      await sleep(3000);
      await host.after(() => home.write('MEMORY.md', `${original}- Edit ${++edits}.\n`));
      clock.start();
      await host.request('memories/outline');
      await host.request('memories/project', { project: home.project });
    },
  });
}
