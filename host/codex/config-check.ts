import { configTables, type KeyType, roleKeys } from '../protocol/config-keys.ts';
import { accepts } from '../protocol/config-values.ts';
import type { Message } from '../protocol/messages.ts';
import type { ConfigFault } from '../protocol/wording/settings.ts';
import { isTable, type KeyPath, lineOfKey, type ParsedToml, pathId, valueAt } from '../toml/parse.ts';
import { invalidConfig } from '../toml/read.ts';
import { type Config, type ConfigLayer, namesOf, winnerOf } from './config-layers.ts';

export interface KeyFault {
  path: KeyPath;
  fault: ConfigFault;
}

type Content = Pick<ParsedToml, 'table' | 'floats'>;

/** Keys outside our tables that our answers depend on. */
const otherKeys: Record<string, KeyType> = {
  model: { type: 'string' },
  model_provider: { type: 'string' },
  sqlite_home: { type: 'string' },
  project_doc_max_bytes: { type: 'integer', least: 0 },
};
const trustLevel: KeyType = { type: 'choice', choices: ['trusted', 'untrusted'] };

/** Why Codex refuses this config, as far as its syntax and the keys that we read can tell. */
export function configProblem(config: Config): Message | undefined {
  const active = config.layers.filter((layer) => layer.active);
  const unreadable = [config.requirements, ...active.toReversed(), ...config.hookFiles].find(
    (file) => file.problem,
  );
  if (unreadable) return unreadable.problem;
  for (const layer of active) {
    const found = faultsOf(layer).find(({ path }) => survivesMerging(config, layer, path));
    if (found) return invalidConfig(layer.file, lineOfKey(layer.text, found.path), found.fault);
  }
  return undefined;
}

/** The keys of one config file whose values Codex rejects. */
export function faultsOf(content: Content): KeyFault[] {
  const ours = Object.entries(configTables).flatMap(([name, keys]): KeyFault[] => {
    const table = valueAt(content.table, [name]);
    if (table !== undefined && !isTable(table))
      return [{ path: [name], fault: { kind: 'not-a-table', key: name } }];
    return Object.entries(keys).flatMap(([key, spec]) =>
      namesOf([name, key]).flatMap((path) => typeFaults(content, path, spec)),
    );
  });
  const projects = valueAt(content.table, ['projects']);
  const profile: KeyFault = { path: ['profile'], fault: { kind: 'profile-key' } };
  return [
    ...ours,
    ...Object.entries(otherKeys).flatMap(([key, type]) => typeFaults(content, [key], type)),
    ...Object.keys(isTable(projects) ? projects : {}).flatMap((folder) =>
      typeFaults(content, ['projects', folder, 'trust_level'], trustLevel),
    ),
    ...(valueAt(content.table, profile.path) === undefined ? [] : [profile]),
  ];
}

/** The same for a role file, which is a config file with a few more keys. */
export function roleFaultsOf(content: Content): KeyFault[] {
  return [
    ...Object.entries(roleKeys).flatMap(([name, key]) => typeFaults(content, [name], key)),
    ...faultsOf(content).filter(
      ({ path: [name = ''] }) => name !== 'profile' && !Object.hasOwn(roleKeys, name),
    ),
  ];
}

/** One fault if the key is there with a value that its type doesn't allow, else none. */
export function typeFaults({ table, floats }: Content, path: KeyPath, expected: KeyType): KeyFault[] {
  const value = valueAt(table, path);
  if (value === undefined || (accepts(expected, value) && !floats.has(pathId(path)))) return [];
  return [{ path, fault: { kind: 'type', key: path.join('.'), expected } }];
}

/** Codex checks types after merging, so a higher layer, or a key's new name, hides a wrong value. */
function survivesMerging(config: Config, layer: ConfigLayer, path: KeyPath): boolean {
  if (path[0] === 'features')
    return config.layers.find((other) => other.active && valueAt(other.table, path) !== undefined) === layer;
  const winner = winnerOf(config, currentName(path));
  return winner?.layer === layer && pathId(winner.path) === pathId(path);
}

/** The path that a key has today. */
export function currentName(path: KeyPath): KeyPath {
  const names = Object.entries(configTables).flatMap(([name, keys]) =>
    Object.keys(keys).map((key) => [name, key]),
  );
  return names.find((name) => namesOf(name).some((spelling) => pathId(spelling) === pathId(path))) ?? path;
}
