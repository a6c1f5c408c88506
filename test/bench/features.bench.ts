import type { Bench } from './bench.ts';
import { roundsOf, type Use } from './features.ts';
import type { SeededHome } from './seeded-home.ts';

export async function requests(bench: Bench, home: SeededHome) {
  const host = await home.connect();
  await timeUses(
    bench,
    home,
    ({ request }) => request && (() => host.request(`memories/${request[0]}`, request[1])),
  );
}

export function commands(bench: Bench, home: SeededHome) {
  const run = async (args: string[]) => {
    const { code, stderr } = await home.cli(...args);
    if (code !== 0) throw new Error(`"${args.join(' ')}" exited with ${code}: ${stderr}`);
  };
  return timeUses(bench, home, ({ command }) => command && (() => run(command)));
}

/** `workOf` gives nothing for a use that its face lacks. */
async function timeUses(bench: Bench, home: SeededHome, workOf: (use: Use) => (() => unknown) | undefined) {
  const { memories } = await home.json('list');
  const { id } = memories.findLast((entry: any) => entry.file === 'MEMORY.md' && entry.role === 'fact');
  for (const round of roundsOf(home, id)) {
    await round[0].prepare?.();
    const steps = round.flatMap((use) => {
      const ours = workOf(use);
      return ours ? { name: use.name, ours } : [];
    });
    if (steps.length > 0) await (round[0].once ? bench.timeFirst(steps[0]) : bench.timeInTurn(steps));
  }
}
