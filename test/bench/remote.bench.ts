import { join } from 'node:path';
import type { LogOutputChannel } from 'vscode';
import { startRemote } from '../../client/remote-session.ts';
import { projectRoot } from '../../scripts/lib/paths.ts';
import { hasFarSide, startFarSide, useSshConfig } from '../support/remote/far-side.ts';
import type { Bench } from './bench.ts';

const delayMs = 100;
const views = {
  'memories/status': {},
  'memories/folders': {},
  'memories/threads': { all: true },
  'memories/outline': {},
};
const ignore = () => undefined;

/** What the delay adds to a view is the time with it less the time without, so the host's own work drops out. */
export default async function remote(bench: Bench) {
  if (!hasFarSide) return;
  for (const threads of bench.sizes) {
    const home = await bench.home(threads);
    const far = await startFarSide(home);
    const ssh = join(useSshConfig(home, far.sshConfig('far')), 'ssh');
    const leaving = new AbortController();
    const session = await startRemote([ssh, 'far'], undefined, {
      distFolder: join(projectRoot, 'dist'),
      options: {},
      listeners: { 'memories/changed': ignore, 'memories/notice': ignore, 'memories/progress': ignore },
      log: { info: ignore } as unknown as LogOutputChannel,
      signal: leaving.signal,
    });
    for (const [method, params] of Object.entries(views)) {
      const askWith = (delay: number) => () => {
        far.relay.delayMs = delay;
        return session.request(method, params);
      };
      await bench.time({ name: method, ours: askWith(delayMs), baseline: askWith(0), runs: 9 });
      const { ours, baseline = 0 } = bench.results.pop()!;
      bench.record({
        name: `\`${method}\` over ssh with ${delayMs} ms of delay, ${threads} threads`,
        unit: 'round trips',
        ours: (ours - baseline) / delayMs,
        limit: 1.5,
      });
    }
    far.relay.mute('requests', 'replies');
    const mutedAt = performance.now();
    await session.ended;
    const ours = performance.now() - mutedAt;
    bench.record({ name: `a silent link is noticed, ${threads} threads`, unit: 'ms', ours, limit: 15_000 });
    far.relay.cut();
    leaving.abort();
  }
}
