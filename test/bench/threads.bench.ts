import { readFileSync } from 'node:fs';
import type { TestHome } from '../support/test-home.ts';
import type { Bench } from './bench.ts';

/** Linux counts it in hundredths of a second. */
function processorMs(pid: number | undefined) {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1]!.split(' ').slice(11, 13);
  return (Number(user) + Number(system)) * 10;
}

/** Codex writes without a pause, a rule is to be kept, and a status bar asks again after each notification. */
async function whileCodexWrites(bench: Bench, home: TestHome, size: number) {
  const host = await home.connect();
  await host.request('memories/addRule', { condition: { kind: 'provider', provider: 'another' } });
  host.connection.onNotification('memories/changed', () => {
    for (const method of ['memories/status', 'memories/currentThread'])
      host.request(method).catch(() => undefined);
  });
  const user = await home.startCodex();
  const threadId = await user.startThread({ config: { 'features.memories': false } });
  const talkFor = async (ms: number) => {
    for (const end = Date.now() + ms; Date.now() < end;) await user.turn(threadId, 'Go on.');
  };
  await talkFor(3000);
  const before = { at: Date.now(), host: processorMs(host.process.pid), codex: processorMs(user.pid) };
  await talkFor(6000);
  const share = (ms: number) => (100 * ms) / (Date.now() - before.at);
  bench.record({
    name: `host's share of a core while Codex runs turn after turn, ${size} threads`,
    unit: '%',
    ours: share(processorMs(host.process.pid) - before.host),
    baseline: share(processorMs(user.pid) - before.codex),
    against: 'that Codex',
  });
  await Promise.all([host.close(), user.close()]);
}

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
    if (process.platform === 'linux') await whileCodexWrites(bench, home, size);
  }
}
