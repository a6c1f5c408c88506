import { statSync } from 'node:fs';
import { createVSIX } from '@vscode/vsce';
import { build } from './build.ts';
import { projectRoot, vsixPath } from './lib/paths.ts';

const maxBytes = 1_000_000;

/** Builds the .vsix from `files` of package.json. All libraries are bundled, and the native SQLite stays out. */
export async function packageExtension(): Promise<void> {
  await build();
  await createVSIX({
    cwd: projectRoot,
    packagePath: vsixPath,
    dependencies: false,
    allowMissingRepository: true,
    allowUnusedFilesPattern: true,
    rewriteRelativeLinks: false,
  });
  const { size } = statSync(vsixPath);
  if (size >= maxBytes) throw new Error(`The .vsix has ${size} bytes; it must stay under ${maxBytes}.`);
}
