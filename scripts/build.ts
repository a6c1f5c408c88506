import { chmodSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { build as bundle, type BuildOptions, type OutputOptions } from 'rolldown';
import { projectRoot } from './lib/paths.ts';
import { writeManifest } from './manifest.ts';
import { writeNotices } from './notices.ts';

const dist = join(projectRoot, 'dist');

function forNode(input: Record<string, string>, output: OutputOptions): BuildOptions {
  return {
    cwd: projectRoot,
    input,
    platform: 'node',
    checks: { ineffectiveDynamicImport: false },
    external: ['vscode', '@photostructure/sqlite'],
    output: { dir: dist, format: 'cjs', minify: true, dynamicImportInCjs: false, ...output },
  };
}

export async function build(): Promise<void> {
  writeManifest();
  rmSync(dist, { recursive: true, force: true });
  const page = 'src/overview/page/main.ts';
  const results = await bundle([
    // Split, so that a process parses only what it uses.
    forNode({ cli: 'host/cli/main.ts', host: 'host/main.ts' }, { chunkFileNames: 'host/[name]-[hash].js' }),
    forNode({ extension: 'src/extension.ts' }, { chunkFileNames: 'extension/[name]-[hash].js' }),
    // In one piece, to travel over a remote command's stdin.
    forNode({ 'remote-host': 'host/main.ts' }, { codeSplitting: false }),
    ...(existsSync(join(projectRoot, page))
      ? [
          {
            cwd: projectRoot,
            input: { overview: page },
            output: { dir: dist, format: 'iife', minify: true },
          } as const,
        ]
      : []),
  ]);
  writeNotices(
    results.flatMap(({ output }) => output.flatMap((file) => (file.type === 'chunk' ? file.moduleIds : []))),
  );
  chmodSync(join(dist, 'cli.js'), 0o755);
}
