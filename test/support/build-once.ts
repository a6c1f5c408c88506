import { execFileSync } from 'node:child_process';

/** Each project that needs dist/ names this setup. The variable lets the first one build for all. */
export function setup() {
  if (process.env.TEST_BUILT) return;
  execFileSync(process.execPath, ['scripts/run.mjs', 'build'], { stdio: 'inherit' });
  process.env.TEST_BUILT = '1';
}
