import type { Bench } from './bench.ts';

export default async function threads(bench: Bench) {
  for (const size of bench.sizes) {
    const home = await bench.home(size);
    const host = await home.connect();
    const server = await home.startCodex();
    const ids = await server.listThreads();
    const list = async () => {
      const reply = await host.request('memories/threads', { all: true });
      if (reply.threads.length !== ids.length) throw new Error('The two sides list different threads.');
      return reply.threads;
    };
    const goal = {
      against: '`thread/list` with `useStateDbOnly`, in its largest pages',
      ratio: size >= 1000 ? 10 : undefined,
      runs: size > 10_000 ? 3 : 15,
      baseline: () => server.listThreads(),
    };
    await bench.time({ ...goal, name: `all threads with their state, ${size} threads`, ours: list });

    let renames = 0;
    await bench.time({
      ...goal,
      name: `the same, right after a thread has changed, ${size} threads`,
      async ours(clock) {
        const name = `Renamed ${++renames}`;
        home.sql(
          'state',
          'update threads set name = ?, updated_at_ms = ? where id = ?',
          name,
          Date.now(),
          ids[renames]!,
        );
        clock.start();
        const [newest] = await list();
        clock.stop();
        if (newest.title !== name) throw new Error('The list is stale.');
      },
    });
    await Promise.all([host.close(), server.close()]);
  }
}
