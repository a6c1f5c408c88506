import { join } from 'node:path';
import type { LogOutputChannel } from 'vscode';
import { startRemote } from '../../client/remote-session.ts';
import { projectRoot } from '../../scripts/lib/paths.ts';
import { hasFarSide, startFarSide, useSshConfig } from '../support/remote/far-side.ts';
import type { TestHome } from '../support/test-home.ts';
import { type Bench, mediansOf } from './bench.ts';

const delayMs = 100;
const views = { status: {}, folders: {}, threads: { all: true }, outline: {} };
const ignore = () => undefined;

/** What the delay adds to a view is the time with it less the time without, so the host's own work drops out. */
export async function remote(bench: Bench, home: TestHome) {
  if (!hasFarSide) return;
  const { relay, session } = await connectOverSsh(home);
  for (const [name, params] of Object.entries(views)) {
    const askWith = (delay: number) => () => {
      relay.delayMs = delay;
      return session.request(`memories/${name}`, params);
    };
    const [far, near] = await mediansOf([askWith(delayMs), askWith(0)], 1);
    bench.record({
      name: `\`memories/${name}\``,
      unit: 'round trips',
      ours: (far - near) / delayMs,
      limit: 1.5,
    });
  }
}

export async function silence(bench: Bench) {
  if (!hasFarSide) return;
  const { relay, session } = await connectOverSsh(await bench.emptyHome());
  relay.mute('requests', 'replies');
  await bench.timeFirst({ name: 'a silent link is noticed', limit: 15_000, ours: () => session.ended });
}

async function connectOverSsh(home: TestHome) {
  const far = await startFarSide(home);
  const ssh = join(useSshConfig(home, far.sshConfig('far')), 'ssh');
  const leaving = new AbortController();
  home.defer(() => (far.relay.cut(), leaving.abort()));
  const session = await startRemote([ssh, 'far'], undefined, {
    distFolder: join(projectRoot, 'dist'),
    options: {},
    listeners: { 'memories/changed': ignore, 'memories/notice': ignore, 'memories/progress': ignore },
    log: { info: ignore } as unknown as LogOutputChannel,
    signal: leaving.signal,
  });
  return { relay: far.relay, session };
}
