import { readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { canonical, ifExists, look } from '../core/files.ts';
import type { Host } from '../core/host.ts';
import { watcher } from '../core/watcher.ts';
import { configTables } from '../protocol/config-keys.ts';
import type { Origin } from '../protocol/settings.ts';
import { isTable, type KeyPath, mergeTables, type Table, valueAt } from '../toml/parse.ts';
import { readToml, type TomlFile } from '../toml/read.ts';
import { type Project, projectOf, type Trust, trustOf, twinOf } from './config-project.ts';

export interface ConfigLayer extends TomlFile {
  origin: Exclude<Origin, 'default'>;
  /** False for the layer of a project that isn't trusted: Codex lists it, and it has no effect. */
  active: boolean;
}

/** The files that make up Codex's config in one folder. Flags and a chosen profile can't be seen. */
export interface Config {
  /** Highest first: managed, each `.codex` folder from `cwd` up to the root, user, system. Missing files are listed too. */
  layers: ConfigLayer[];
  /** requirements.toml, which can pin features. */
  requirements: TomlFile;
  /** A worktree takes its hooks from the main checkout's config files, so those must parse too. */
  hookFiles: TomlFile[];
  /** `trust` is that of `cwd`. */
  project: Project & { trust: Trust };
}

export interface Winner {
  value: unknown;
  layer: ConfigLayer;
  /** As the layer spells it, which may be an old name. */
  path: KeyPath;
}

/** Codex drops these from a project's file, since a repository mustn't redirect credentials or run commands. */
const deniedToProjects = new Set([
  'apps_mcp_product_sku',
  'chatgpt_base_url',
  'experimental_realtime_webrtc_call_base_url',
  'experimental_realtime_ws_base_url',
  'model_provider',
  'model_providers',
  'notify',
  'openai_base_url',
  'otel',
  'profile',
  'profiles',
  'responses_api_metadata',
]);

export function userConfigFile(host: Host): string {
  return join(host.home, 'config.toml');
}

export function projectConfigFile(folder: string): string {
  return join(folder, '.codex', 'config.toml');
}

/**
 * Reads the layers for `cwd`. It never throws: a broken file carries its `problem` and what could still be read.
 * A `draft` stands in for the file of its name, to see what an edit would do.
 */
export function configOf(host: Host, cwd: string, draft?: TomlFile): Config {
  const read = (file: string): TomlFile => (file === draft?.file ? draft : readAndFollow(host, file));
  const layer = (origin: ConfigLayer['origin'], file: string, active = true): ConfigLayer => ({
    ...read(file),
    origin,
    active,
  });
  const system = systemFolder(host);
  const managed = layer(
    'managed',
    join(process.platform === 'win32' ? host.home : system, 'managed_config.toml'),
  );
  const below = [layer('user', userConfigFile(host)), layer('system', join(system, 'config.toml'))];

  const outside = mergedTable([managed, ...below]);
  const project = projectOf(cwd, outside);
  for (const folder of project.folders) watcher(host).add(projectConfigFile(folder), 'config');
  const projects = project.folders
    .filter(
      (folder) => projectConfigFile(folder) === draft?.file || look(join(folder, '.codex'))?.isDirectory(),
    )
    .filter((folder) => canonical(join(folder, '.codex')) !== canonical(host.home))
    .map((folder) =>
      layer('project', projectConfigFile(folder), trustOf(folder, project, outside) === 'trusted'),
    )
    .map(withoutDeniedKeys);
  return {
    layers: [managed, ...projects.toReversed(), ...below],
    requirements: read(join(system, 'requirements.toml')),
    hookFiles: projects
      .filter(({ active }) => active)
      .flatMap(({ file }) => twinOf(dirname(dirname(file)), project) ?? [])
      .map((folder) => read(projectConfigFile(folder))),
    project: { ...project, trust: trustOf(cwd, project, outside) },
  };
}

/** The layer that decides a key, such as `['agents', 'enabled']`, and its raw value. Old names count. */
export function winnerOf({ layers }: Pick<Config, 'layers'>, path: KeyPath): Winner | undefined {
  const active = layers.filter((layer) => layer.active);
  const names = namesOf(path);
  // A feature's old name beats the new one in every layer. Other keys are renamed layer by layer.
  const places =
    path[0] === 'features'
      ? names.toReversed().flatMap((name) => active.map((layer) => ({ layer, path: name })))
      : active.flatMap((layer) => names.map((name) => ({ layer, path: name })));
  return places
    .map((place) => ({ ...place, value: valueAt(place.layer.table, place.path) }))
    .find(({ value }) => value !== undefined);
}

/** The active layers as one table, for keys that hold tables, such as `projects`. */
function mergedTable(layers: readonly ConfigLayer[]): Table {
  return layers.reduceRight(
    (merged, layer) => (layer.active ? mergeTables(merged, layer.table) : merged),
    {},
  );
}

/** The value to which an administrator pinned `features.memories`. */
export function pinOf({ requirements }: Config): boolean | undefined {
  const pins =
    valueAt(requirements.table, ['features']) ?? valueAt(requirements.table, ['feature_requirements']);
  const pin = isTable(pins) ? (pins['memory_tool'] ?? pins['memories']) : undefined;
  return typeof pin === 'boolean' ? pin : undefined;
}

/** The files that `codex --profile NAME` would lay over the user's config. */
export function profilesOf(host: Host): (TomlFile & { name: string })[] {
  return (ifExists(() => readdirSync(host.home)) ?? []).toSorted().flatMap((entry) => {
    const name = /^([\w-]+)\.config\.toml$/.exec(entry)?.[1];
    return name ? [{ ...readAndFollow(host, join(host.home, entry)), name }] : [];
  });
}

/** The config of a Codex started with that profile. */
export function withProfile(config: Config, profile: TomlFile): Config {
  const layer: ConfigLayer = { ...profile, origin: 'user', active: true };
  return {
    ...config,
    layers: config.layers.flatMap((other) => (other.origin === 'user' ? [layer, other] : [other])),
  };
}

/** A key's path, then its old one if it has one. */
export function namesOf(path: KeyPath): KeyPath[] {
  const oldName = valueAt(configTables, [...path, 'oldName']);
  return typeof oldName === 'string' ? [path, [...path.slice(0, -1), oldName]] : [path];
}

function readAndFollow(host: Host, file: string): TomlFile {
  watcher(host).add(file, 'config');
  return readToml(host, file);
}

function withoutDeniedKeys(layer: ConfigLayer): ConfigLayer {
  const allowed = Object.entries(layer.table).filter(([key]) => !deniedToProjects.has(key));
  return { ...layer, table: Object.fromEntries(allowed) };
}

/** Codex can't be told another folder. The variable is for tests, which must leave the real one alone. */
export function systemFolder({ env }: Host): string {
  const usual =
    process.platform === 'win32'
      ? join(env['ProgramData'] ?? 'C:\\ProgramData', 'OpenAI', 'Codex')
      : '/etc/codex';
  return env['CODEX_MEMORIES_SYSTEM_DIR'] || usual;
}
