import { readdirSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, delimiter, dirname, isAbsolute, join, resolve } from 'node:path';
import which from 'which';
import { look, statOf, unlessUnreadable } from '../core/files.ts';
import type { Host } from '../core/host.ts';
import { readStart } from '../core/read-start.ts';
import { Failure } from '../protocol/failure.ts';

export interface Codex {
  /** As the user knows it. */
  path: string;
  /** What to spawn: the native binary behind npm's launcher, which needs neither Node nor a shell. */
  executable: string;
  /** Null when no package file tells it; `codexVersion` then asks. */
  version: string | null;
}

const binaryName = process.platform === 'win32' ? 'codex.exe' : 'codex';
const script = /\.(?:cmd|bat)$/i;
const mostBytesRead = 64 * 1024;
const editorFolders = [
  '.vscode',
  '.vscode-server',
  '.vscode-insiders',
  '.vscode-server-insiders',
  '.cursor',
  '.cursor-server',
];

/** Looks at the given path alone, else at PATH, then inside the official extension. It starts nothing. */
export function findCodex(host: Host): Codex | null {
  const found = host.codexPath
    ? onPath(host.codexPath, host)
    : (onPath('codex', host) ?? inOfficialExtension(host));
  if (!found) return null;
  const path = resolve(found);
  const executable = behindNpmLauncher(path) ?? path;
  return { path, executable, version: packagedVersion(executable) };
}

export function requireCodex(host: Host): Codex {
  const codex = findCodex(host);
  if (!codex) throw new Failure({ code: 'codex-missing' });
  // Only a shell runs one, and no shell may see the arguments that we pass.
  if (script.test(codex.executable)) throw new Failure({ code: 'codex-is-script', path: codex.path });
  return codex;
}

function onPath(command: string, host: Host): string | null {
  // A relative entry would let the folder that we happen to be in supply the program.
  const folders = (host.env['PATH'] ?? '')
    .split(delimiter)
    .map((folder) => folder.replace(/^"(.*)"$/, '$1'))
    .filter((folder) => isAbsolute(folder));
  const candidates =
    basename(command) === command ? folders.map((folder) => join(folder, command)) : [command];
  for (const candidate of candidates) {
    const found = which.sync(candidate, { nothrow: true });
    if (found) return found;
  }
  return null;
}

function inOfficialExtension(host: Host): string | undefined {
  const installed = editorFolders
    .flatMap((editor) => childrenOf(join(homedir(), editor, 'extensions')))
    .filter((folder) => basename(folder).startsWith('openai.chatgpt-'))
    .toSorted((a, b) => basename(b).localeCompare(basename(a), 'en', { numeric: true }));
  const system = process.platform === 'darwin' ? 'macos' : process.platform === 'win32' ? 'windows' : 'linux';
  const isOwnKind = (folder: string): number =>
    Number(folder.endsWith(process.arch === 'arm64' ? 'aarch64' : 'x86_64'));
  return [...(host.officialExtension ? [host.officialExtension] : []), ...installed]
    .flatMap((extension) =>
      childrenOf(join(extension, 'bin')).toSorted((a, b) => isOwnKind(b) - isOwnKind(a)),
    )
    .filter((folder) => basename(folder).startsWith(system))
    .map((folder) => join(folder, binaryName))
    .find(isFile);
}

function behindNpmLauncher(path: string): string | undefined {
  const npmPackage = npmPackageOf(path);
  if (!npmPackage) return undefined;
  const platformPackage = `codex-${process.platform}-${process.arch}`;
  return [
    join(npmPackage, 'node_modules', '@openai', platformPackage),
    join(npmPackage, '..', platformPackage),
  ]
    .flatMap((folder) => childrenOf(join(folder, 'vendor')))
    .flatMap((target) => [join(target, 'bin', binaryName), join(target, 'codex', binaryName)])
    .find(isFile);
}

function npmPackageOf(launcher: string): string | undefined {
  const target = realpathSync.native(launcher);
  if (basename(target) === 'codex.js') return dirname(dirname(target));
  if (!script.test(launcher)) return undefined;
  // The script of npm, pnpm or Yarn names the launcher, starting from its own folder.
  const named = /"%~?dp0%?\\([^"]*)\\bin\\codex\.js"/.exec(textOf(launcher))?.[1];
  if (named) return unlessUnreadable(() => realpathSync.native(join(launcher, '..', ...named.split('\\'))));
  // On Windows npm writes a script beside the global node_modules, or into a local one's .bin.
  return [join(launcher, '..', 'node_modules'), join(launcher, '..', '..')]
    .map((modules) => join(modules, '@openai', 'codex'))
    .find((folder) => statOf(folder));
}

/** Older releases have no package file of their own, only npm's. */
function packagedVersion(executable: string): string | null {
  const target = join(realpathSync.native(executable), '..', '..');
  const npmManifest = basename(dirname(target)) === 'vendor' ? join(target, '..', '..', 'package.json') : '';
  const manifest = textOf(join(target, 'codex-package.json')) || textOf(npmManifest);
  return /"version"\s*:\s*"([^"]+?)(?:-(?:linux|darwin|win32)-\w+)?"/.exec(manifest)?.[1] ?? null;
}

function textOf(path: string): string {
  return readStart(path, mostBytesRead)?.toString() ?? '';
}

function childrenOf(folder: string): string[] {
  return (unlessUnreadable(() => readdirSync(folder)) ?? []).map((name) => join(folder, name));
}

function isFile(path: string): boolean {
  return look(path)?.isFile() ?? false;
}
