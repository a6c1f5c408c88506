import { lstatSync, readFileSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { canonical, isInside, look, unlessUnreadable } from '../core/files.ts';
import { isTable, type Table, valueAt } from '../toml/parse.ts';

/** `unknown` is a project with no entry under `[projects]`. */
export type Trust = 'trusted' | 'untrusted' | 'unknown';

export interface Project {
  /** The nearest folder with a root marker, else `cwd`. */
  root: string;
  /** From the root down to `cwd`. */
  folders: string[];
  /** The nearest folder with a `.git`. */
  checkout: string | undefined;
  /** The main checkout, which a linked worktree takes its trust from. */
  repository: string | undefined;
}

const maxPointerBytes = 64 * 1024;

/** Finds the project around `cwd`; `config` is what the layers outside it say. */
export function projectOf(cwd: string, config: Table): Project {
  const configured = valueAt(config, ['project_root_markers']);
  const markers = Array.isArray(configured) ? configured.map(String) : ['.git'];
  const ancestors = ancestorsOf(cwd);
  const depth = ancestors.findIndex((folder) => markers.some((marker) => hasMarker(folder, marker)));
  const checkout = ancestors.find((folder) => hasMarker(folder, '.git'));
  return {
    root: ancestors[depth] ?? cwd,
    folders: ancestors.slice(0, Math.max(depth, 0) + 1).toReversed(),
    checkout,
    repository: checkout && mainCheckoutOf(checkout),
  };
}

/** A folder's own entry decides, then the project root's, then the repository's. No other ancestor counts. */
export function trustOf(folder: string, project: Project, config: Table): Trust {
  const entries = valueAt(config, ['projects']);
  if (!isTable(entries)) return 'unknown';
  const names = [folder, project.root, project.repository ?? []]
    .flat()
    .flatMap((path) => [canonical(path), path]);
  const levels = names
    .flatMap((name) => spellingsOf(name, entries))
    .map((name) => valueAt(entries, [name, 'trust_level']));
  return levels.find((level) => level === 'trusted' || level === 'untrusted') ?? 'unknown';
}

/** For a folder of a linked worktree, the same folder in the main checkout. */
export function twinOf(folder: string, { checkout, repository }: Project): string | undefined {
  if (!checkout || !repository || checkout === repository || !isInside(checkout, folder)) return undefined;
  return join(repository, relative(checkout, folder));
}

function spellingsOf(name: string, entries: Table): string[] {
  if (process.platform !== 'win32') return [name];
  return Object.keys(entries).filter((entry) => entry.toLowerCase() === name.toLowerCase());
}

function ancestorsOf(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder ? [folder] : [folder, ...ancestorsOf(parent)];
}

/** A `.git` folder without `HEAD`, such as a sandbox leaves behind, marks nothing. */
function hasMarker(folder: string, marker: string): boolean {
  const stats = look(join(folder, marker));
  if (marker === '.git' && stats?.isDirectory()) return look(join(folder, '.git', 'HEAD')) !== undefined;
  return stats !== undefined;
}

/** A worktree borrows trust only if it and the main checkout point at each other. */
function mainCheckoutOf(checkout: string): string | undefined {
  if (look(join(checkout, '.git'))?.isDirectory()) return checkout;
  const entry = gitFolderOf(checkout);
  if (!entry || basename(dirname(canonical(entry))) !== 'worktrees') return undefined;
  const common = dirname(dirname(canonical(entry)));
  const main = dirname(dirname(dirname(entry)));
  const registered = pointerIn(join(canonical(entry), 'gitdir'));
  const agreed =
    registered !== undefined &&
    canonical(dirname(registered)) === canonical(checkout) &&
    [pointerIn(join(canonical(entry), 'commondir')), gitFolderOf(main)].every(
      (path) => path && canonical(path) === common,
    );
  return agreed ? main : undefined;
}

function gitFolderOf(checkout: string): string | undefined {
  const dotGit = join(checkout, '.git');
  return look(dotGit)?.isDirectory() ? dotGit : pointerIn(dotGit, 'gitdir:');
}

/** The path that one of git's one-line files holds. */
function pointerIn(file: string, prefix = ''): string | undefined {
  const stats = unlessUnreadable(() => lstatSync(file));
  if (!stats?.isFile() || stats.size > maxPointerBytes) return undefined;
  const text = unlessUnreadable(() => readFileSync(file, 'utf8').trim());
  return text?.startsWith(prefix) ? resolve(dirname(file), text.slice(prefix.length).trim()) : undefined;
}
