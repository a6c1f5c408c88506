import { closeSync, fsyncSync, openSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Bench } from './bench.ts';

/** The least that any safe edit costs: Codex has no way to change one memory, so there is no rival to time. */
function replaceFile(path: string) {
  const fd = openSync(`${path}.next`, 'w');
  writeFileSync(fd, readFileSync(path));
  fsyncSync(fd);
  closeSync(fd);
  renameSync(`${path}.next`, path);
}

export default async function changes(bench: Bench) {
  const home = await bench.emptyHome({ store: 'v1' });
  await home.seed({ threads: 1000, recaps: 256, facts: 25 });
  const size = `${Math.round(statSync(join(home.storeRoot, 'MEMORY.md')).size / 1000)} KB MEMORY.md`;
  const copy = join(home.root, 'MEMORY.md');
  writeFileSync(copy, home.read('MEMORY.md'));
  const floor = { against: 'replacing that file once', baseline: () => replaceFile(copy) };

  const host = await home.connect();
  const { memories } = await host.request('memories/list');
  const { id } = memories.findLast((entry: any) => entry.file === 'MEMORY.md' && entry.role === 'fact');
  const target = { ids: [id] };
  const undo = () => host.request('memories/undo');
  const forget = () => host.request('memories/forget', { target });

  await bench.time({
    name: `remember, ${size}`,
    ...floor,
    async ours(clock) {
      await host.request('memories/remember', { text: 'Squash before merging.' });
      clock.stop();
      await undo();
    },
  });
  await bench.time({
    name: `forget preview, ${size}`,
    ...floor,
    ours: () => host.request('memories/forgetPreview', { target }),
  });
  await bench.time({
    name: `forget after its preview, with its thread excluded by Codex, ${size}`,
    ...floor,
    async ours(clock) {
      await host.request('memories/forgetPreview', { target });
      clock.start();
      await forget();
      clock.stop();
      await undo();
    },
  });
  await bench.time({
    name: `undo of that forget, ${size}`,
    ...floor,
    async ours(clock) {
      await forget();
      clock.start();
      await undo();
    },
  });
}
