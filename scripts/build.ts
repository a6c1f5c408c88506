import { chmodSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { build as bundle, type BuildOptions, type OutputChunk, type OutputOptions } from 'rolldown';
import { lazyBuiltins } from './bundle/lazy-builtins.ts';
import { projectRoot } from './lib/paths.ts';
import { writeManifest } from './manifest.ts';
import { writeNotices } from './notices.ts';

const dist = join(projectRoot, 'dist');
/** With their imports, these are all that a first status needs. One chunk loads sooner than a dozen. */
const firstStatus =
  /host[/\\](?:methods|codex.watch|core.(?:warnings|worker)|settings.handlers|protocol.(?:hosts|settings))\.ts$|package\.json$/;
/** What serving adds to that, and a command does without. */
const serving = /host[/\\]server\.ts$/;

function forNode(input: Record<string, string>, output: OutputOptions): BuildOptions {
  return {
    cwd: projectRoot,
    input,
    platform: 'node',
    plugins: [lazyBuiltins],
    checks: { ineffectiveDynamicImport: false },
    external: ['vscode', '@photostructure/sqlite'],
    output: { dir: dist, format: 'cjs', minify: true, dynamicImportInCjs: false, ...output },
  };
}

/**
 * In chunks, so that a process parses only what it uses. Each is one function, which a launcher calls. It is wrapped
 * here and kept to ASCII, which spares each launch a copy of its text, at two bytes a character.
 */
function splitInto(folder: string, input: Record<string, string>, output: OutputOptions = {}): BuildOptions {
  const names = `${folder}/[name]-[hash].js`;
  return forNode(input, {
    entryFileNames: names,
    chunkFileNames: names,
    charset: 'ascii',
    postBanner: '(function(exports,require,__filename){',
    postFooter: '})',
    ...output,
  });
}

function launcherOf({ name, fileName }: OutputChunk): BuildOptions {
  return {
    ...forNode({ [name]: 'host/launcher.ts' }, { banner: '#!/usr/bin/env node' }),
    transform: {
      define: {
        FIRST_CHUNK: JSON.stringify(`./${basename(fileName)}`),
        CHUNK_FOLDER: JSON.stringify(dirname(fileName)),
      },
    },
  };
}

export async function build(): Promise<void> {
  writeManifest();
  rmSync(dist, { recursive: true, force: true });
  const results = await bundle([
    splitInto(
      'host',
      { cli: 'host/cli/main.ts', host: 'host/main.ts' },
      {
        codeSplitting: {
          groups: [
            { name: 'start', test: firstStatus },
            { name: 'server', test: serving },
          ],
        },
      },
    ),
    splitInto(
      'extension',
      { extension: 'src/extension.ts' },
      { codeSplitting: { groups: [{ name: 'activation', tags: ['$initial'] }] } },
    ),
    // In one piece, to travel over a remote command's stdin.
    forNode({ 'remote-host': 'host/main.ts' }, { codeSplitting: false }),
    {
      cwd: projectRoot,
      input: { overview: 'src/overview/page/main.ts' },
      platform: 'browser',
      output: { dir: dist, format: 'iife', minify: true },
    },
  ]);
  const chunks = results.flatMap(({ output }) => output.filter((file) => file.type === 'chunk'));
  await bundle(chunks.filter((chunk) => chunk.isEntry && chunk.fileName.includes('/')).map(launcherOf));
  writeNotices(chunks.flatMap((chunk) => chunk.moduleIds));
  // Node reads the nearest package.json at each start, and ours is long.
  writeFileSync(join(dist, 'package.json'), '{ "type": "commonjs" }\n');
  chmodSync(join(dist, 'cli.js'), 0o755);
}
