import { basename, dirname, join, relative } from 'node:path';
import {
  type Config,
  configOf,
  projectConfigFile,
  systemFolder,
  userConfigFile,
  withProfile,
} from '../codex/config-layers.ts';
import { canonical, isInside } from '../core/files.ts';
import type { Host } from '../core/host.ts';
import { configTables, type KeyTable, roleKeys } from '../protocol/config-keys.ts';
import type { KeyPath } from '../toml/parse.ts';
import { type TomlFile, tomlFileOf } from '../toml/read.ts';

/** What a path is to Codex. */
export interface Place {
  kind: 'config' | 'role';
  /** As Codex names it, which may be a link to the open file. */
  file: string;
  /** The folder that holds its `.codex`, for a project's file. */
  project?: string;
}

/** An open document, with its unsaved text, among Codex's other files. */
export interface Subject extends Place {
  host: Host;
  cwd: string;
  draft: TomlFile;
  config: Config;
}

/** Undefined for a file that only has a name like Codex's. */
export function placeOf(host: Host, path: string): Place | undefined {
  const system = systemFolder(host);
  const known = [userConfigFile(host), join(system, 'config.toml'), join(system, 'managed_config.toml')];
  const file = known.find((candidate) => canonical(candidate) === canonical(path));
  if (file) return { kind: 'config', file };
  if (!path.endsWith('.toml')) return undefined;
  const inHome = join(host.home, basename(path));
  if (isProfile(host, inHome) && canonical(dirname(path)) === canonical(host.home))
    return { kind: 'config', file: inHome };
  const agents = join(host.home, 'agents');
  const real = join(canonical(dirname(path)), basename(path));
  if (isInside(canonical(agents), real))
    return { kind: 'role', file: join(agents, relative(canonical(agents), real)) };

  const project = projectAround(path);
  if (project === undefined) return undefined;
  if (path === projectConfigFile(project)) return { kind: 'config', file: path, project };
  return isInside(join(project, '.codex', 'agents'), path)
    ? { kind: 'role', file: path, project }
    : undefined;
}

export function subjectOf(host: Host, place: Place, text: string): Subject {
  const cwd = place.project ?? host.cwd;
  const draft = tomlFileOf(place.file, text);
  const config = configOf(host, cwd, draft);
  return {
    ...place,
    host,
    cwd,
    draft,
    config: isProfile(host, place.file) ? withProfile(config, draft) : config,
  };
}

/** The tables that we know in such a file, with their keys. A role file is a config file with more keys. */
export function tablesOf({ kind }: Place): { path: KeyPath; keys: KeyTable }[] {
  const tables = Object.entries(configTables).map(([name, keys]) => ({ path: [name], keys }));
  return [{ path: [], keys: kind === 'role' ? roleKeys : {} }, ...tables];
}

function isProfile(host: Host, file: string): boolean {
  return dirname(file) === host.home && file.endsWith('.config.toml');
}

function projectAround(path: string): string | undefined {
  const folder = dirname(path);
  if (folder === path) return undefined;
  return basename(folder) === '.codex' ? dirname(folder) : projectAround(folder);
}
