import { ScriptedModel } from '../../scripts/sandbox/model.ts';
import type { ConfigOptions } from '../../scripts/sandbox/sandbox-config.ts';
import { cleanUpLater } from './cleanup.ts';
import { TestHome } from './test-home.ts';

export { until } from '../../scripts/lib/until.ts';
export { codex } from '../../scripts/sandbox/codex-package.ts';
export type { TestHome };

/** A fresh home that holds only config.toml. It goes, with all that runs in it, when the test ends. */
export async function makeHome(options?: ConfigOptions) {
  const home = new TestHome(await ScriptedModel.start(), options);
  cleanUpLater(() => home.dispose());
  return home;
}
