import { strict as assert } from 'node:assert';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { projectRoot } from '../../scripts/lib/paths.ts';
import { startWorkbench } from '../support/workbench/open.ts';
import type { Bench } from './bench.ts';
import { shownAt } from './stopwatch.ts';

/** By VS Code's own count, in a window that is loaded again and again. Activation never waits for the host. */
export async function activation(bench: Bench) {
  const code = await startWorkbench(await bench.emptyHome());
  await code.statusItem.waitFor();
  const kinds = {
    'activation in VS Code': false,
    'the same, with no compiled code yet, as after an install': true,
  };
  for (const [name, isFirst] of Object.entries(kinds)) {
    await bench.time({
      name,
      limit: 20,
      seconds: 40,
      async ours(clock) {
        if (isFirst) rmSync(join(projectRoot, 'dist', 'compiled'), { recursive: true, force: true });
        await code.page.reload();
        await code.statusItem.waitFor();
        await code.run('Developer: Startup Performance');
        await shownAt(code.page, '.view-line', 'System');
        await code.press('ControlOrMeta+a');
        await code.press('ControlOrMeta+c');
        clock.took(activationIn(await code.page.evaluate(() => navigator.clipboard.readText())));
        await code.run('View: Close All Editors');
      },
    });
  }
}

/** The extensions that start together load one after the other, and VS Code counts the earlier loads into the later. */
function activationIn(report: string) {
  const rows = report
    .split('\n')
    .filter((line) => line.includes('onStartupFinished'))
    .map((line) => line.split('|').map((cell) => cell.trim()))
    .map(([, id, , load, call, finish]) => ({ id, load: Number(load), rest: Number(call) + Number(finish) }));
  const ours = rows.find(({ id }) => id.startsWith('codex-memories.'));
  assert(ours, 'VS Code lists no activation.');
  const earlier = rows.filter((row) => row !== ours && row.load <= ours.load).map(({ load }) => load);
  return ours.load - Math.max(0, ...earlier) + ours.rest;
}
