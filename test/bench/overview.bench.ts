import type { Bench } from './bench.ts';

export default async function overview(bench: Bench) {
  for (const size of bench.sizes) {
    const home = await bench.home(size);
    const host = await home.connect();
    const server = await home.startCodex();
    const ours = () => host.request('memories/overview');
    const counts: Record<string, number> = (await ours()).diagnosis.pipeline.threads;
    if (Object.values(counts).reduce((sum, count) => sum + count) !== (await server.listThreads()).length)
      throw new Error('The two sides count different threads.');

    await bench.time({
      name: `all data of the overview, findings included, ${size} threads`,
      ours,
      baseline: () => server.listThreads(),
      against: '`thread/list` with `useStateDbOnly`, for the threads alone',
      ratio: 1,
    });
    await Promise.all([host.close(), server.close()]);
  }
}
