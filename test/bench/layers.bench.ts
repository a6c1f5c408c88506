import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Bench } from './bench.ts';

export async function layers(bench: Bench) {
  const home = await bench.emptyHome({ trusted: true });
  const cwd = join(home.project, 'a', 'b', 'c');
  home.write(join(home.project, '.git', 'HEAD'), 'ref: refs/heads/main\n');
  for (const folder of [home.path, home.project, join(home.project, 'a'), cwd])
    home.write(join(folder, 'AGENTS.md'), '- A rule of the usual length, with its reason.\n'.repeat(150));
  await home.json('set-up', '--yes');
  for (let entry = 0; entry < 30; entry++)
    home.write(join(home.project, 'docs', 'agent-knowledge', `${entry}.md`), `# Finding ${entry}\n\nText.\n`);

  const host = await home.connect();
  const server = await home.startCodex();
  const ours = () => host.request('memories/layers', { cwd });
  const start = () =>
    server.request<any>('thread/start', {
      cwd,
      ephemeral: true,
      sandbox: 'read-only',
      config: { thread_unload_delay_secs: 0 },
    });
  const paths = (await ours()).instructions.map(({ path }: { path: string }) => path);
  if (!isDeepStrictEqual(paths, (await start()).instructionSources))
    throw new Error('The two sides give different files.');

  await bench.time({
    name: 'all layers of a folder: 4 instruction files, 3 roles, 30 knowledge entries',
    ours,
    async baseline(clock) {
      const { thread } = await start();
      clock.stop();
      await server.request('thread/unsubscribe', { threadId: thread.id });
    },
    against: '`thread/start`',
  });
}
