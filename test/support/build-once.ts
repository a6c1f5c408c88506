import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';

/** Each project that needs dist/ names this setup. The variable lets the first one build for all. */
export function setup() {
  if (process.env.TEST_BUILT || !existsSync('scripts/build.ts')) return;
  const build = "import('./scripts/build.ts').then((m) => (m.build ?? m.default.build)())";
  execFileSync(process.execPath, ['--import', 'tsx', '-e', build], { stdio: 'inherit' });
  process.env.TEST_BUILT = '1';
}
