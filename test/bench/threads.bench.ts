import { strict as assert } from 'node:assert';
import type { Bench } from './bench.ts';
import type { SeededHome } from './seeded-home.ts';

/** Codex has nothing that explains its memories. Listing the threads is the first step of doing so through it. */
export async function threads(bench: Bench, home: SeededHome) {
  const [host, server] = [await home.connect(), await home.startCodex()];
  const list = async () => (await host.request('memories/threads', { all: true })).threads;
  assert.equal((await list()).length, (await server.listThreads()).length);

  const goal = { against: '`thread/list`', baseline: () => server.listThreads(), seconds: 3 };
  const ratio = home.size >= 1000 ? 10 : undefined;
  await bench.time({ ...goal, name: 'all threads with their state', ratio, ours: list });
  await bench.time({
    ...goal,
    name: 'the same, right after one has changed',
    ratio,
    async ours(clock) {
      const title = home.renameThread();
      clock.start();
      const [newest] = await list();
      clock.stop();
      assert.equal(newest.title, title);
    },
  });
  for (const name of ['doctor', 'overview']) {
    await bench.time({
      ...goal,
      name: `the ${name}’s data, right after a thread has changed`,
      seconds: 1,
      async ours(clock) {
        await host.after(() => home.renameThread());
        clock.start();
        await host.request(`memories/${name}`);
      },
    });
  }
}
