import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { onFailure } from '../cleanup.ts';
import type { Sandbox } from '../../../scripts/sandbox/sandbox.ts';
import { startWorkbench, type WorkbenchOptions } from './open.ts';
import { resultsFolder, type Workbench } from './workbench.ts';

export type { Workbench };

/** Opens VS Code on a home, and waits until the extension shows its status. */
export async function openWorkbench(home: Sandbox, options?: WorkbenchOptions) {
  const code = await startWorkbench(home, options);
  const keepEvidence = async (name: string) => {
    await code.screenshot(`failed-${name}`);
    cpSync(join(code.profile, 'logs'), join(resultsFolder, `failed-${name}-logs`), { recursive: true });
  };
  home.defer(onFailure(keepEvidence));
  await code.statusItem.waitFor({ timeout: 120_000 }).catch(async (error: unknown) => {
    await keepEvidence('activation');
    throw error;
  });
  return code;
}
