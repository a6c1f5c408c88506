import { readdirSync, readFileSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { projectRoot } from '../lib/paths.ts';
import { installOldestCodex } from '../tools/oldest-codex.ts';

export type StoreVersion = 'v1' | 'v2';

interface CodexPackage {
  version: string;
  /** npm's Node script, which starts the binary. */
  launcher: string;
  binary: string;
  /** The stores that this Codex knows. A fresh home gets the first. */
  stores: [StoreVersion, ...StoreVersion[]];
}

function locate(prefix: string, stores: CodexPackage['stores']): CodexPackage {
  const folder = realpathSync(join(prefix, 'node_modules', '@openai', 'codex'));
  const launcher = join(folder, 'bin', 'codex.js');
  const { version } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')) as { version: string };
  const native = createRequire(launcher).resolve(
    `@openai/codex-${process.platform}-${process.arch}/package.json`,
  );
  const vendor = join(dirname(native), 'vendor');
  const [target = ''] = readdirSync(vendor);
  const binary = join(vendor, target, 'bin', process.platform === 'win32' ? 'codex.exe' : 'codex');
  return { version, launcher, binary, stores };
}

/** The real Codex that tests and the demo run: the pinned one, or with TEST_CODEX=oldest the oldest supported. */
export const codex =
  process.env.TEST_CODEX === 'oldest'
    ? locate(installOldestCodex(), ['v1'])
    : locate(projectRoot, ['v2', 'v1']);
