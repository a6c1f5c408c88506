import { strict as assert } from 'node:assert';
import { startWorkbench } from '../support/workbench/open.ts';
import type { Bench } from './bench.ts';
import { shownAt } from './stopwatch.ts';

/** Loading the code, calling `activate`, and waiting for its promise. */
const activationRow = /^\| codex-memories\.\S+ +\| \w+ +\| (\d+) +\| (\d+) +\| (\d+) /m;

/** By VS Code's own count, in a window that is loaded again and again. Activation never waits for the host. */
export async function activation(bench: Bench) {
  const code = await startWorkbench(await bench.emptyHome());
  await bench.time({
    name: 'activation in VS Code',
    limit: 20,
    seconds: 20,
    async ours(clock) {
      await code.statusItem.waitFor();
      await code.run('Developer: Startup Performance');
      await shownAt(code.page, '.view-line', 'System');
      await code.press('ControlOrMeta+a');
      await code.press('ControlOrMeta+c');
      const report = await code.page.evaluate(() => navigator.clipboard.readText());
      const times = activationRow.exec(report);
      assert(times, 'VS Code lists no activation.');
      console.error(report.match(/^.*onStartupFinished.*$/gm)); // TMP
      clock.took(times.slice(1).reduce((sum, ms) => sum + Number(ms), 0));
      await code.run('View: Close All Editors');
      await code.page.reload();
    },
  });
}
