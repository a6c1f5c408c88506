import type { Bench } from './bench.ts';

export default async function doctor(bench: Bench) {
  for (const threads of bench.sizes) {
    const home = await bench.home(threads);
    const [host, server] = await Promise.all([home.connect(), home.startCodex()]);
    const { pipeline } = await host.request('memories/doctor');
    if (!pipeline?.threads.remembered) throw new Error('The doctor did not read the home.');
    // Codex has nothing that explains its memories. Listing the threads is the first step of doing so through it.
    const against = '`thread/list` on a running app-server';
    await bench.time({
      name: `the status bar's check after a thread changed, ${threads} threads`,
      async ours(clock) {
        await host.after(() =>
          home.sql('state', 'update threads set updated_at_ms = updated_at_ms + 1 where rowid = 1'),
        );
        clock.start();
        await host.request('memories/doctor');
      },
      baseline: () => server.listThreads(),
      against,
      ratio: 3,
    });
    await Promise.all([host.close(), server.close()]);
    await bench.time({
      name: `\`doctor\` from launch to exit, with the scan for secrets, ${threads} threads`,
      ours: () => home.cli('doctor'),
      baseline: () => home.withCodex((driver) => driver.listThreads()),
      against: 'starting an app-server, and `thread/list`',
      runs: 5,
    });
  }
}
