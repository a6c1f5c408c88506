import { configTables, type KeyType } from '../protocol/config-keys.ts';
import { accepts } from '../protocol/config-values.ts';
import type { Message } from '../protocol/messages.ts';
import type { ConfigFault } from '../protocol/wording/settings.ts';
import { isTable, type KeyPath, lineOfKey, type ParsedToml, pathId, valueAt } from '../toml/parse.ts';
import { invalidConfig } from '../toml/read.ts';
import { type Config, type ConfigLayer, namesOf } from './config-layers.ts';

export interface KeyFault {
  path: KeyPath;
  fault: ConfigFault;
}

type Content = Pick<ParsedToml, 'table' | 'floats'>;

/** Why Codex refuses this config, as far as its syntax and the keys that we know can tell. */
export function configProblem({ layers, requirements }: Config): Message | undefined {
  const active = layers.filter((layer) => layer.active);
  const unreadable = [requirements, ...active.toReversed()].find((file) => file.problem);
  if (unreadable) return unreadable.problem;
  for (const [rank, layer] of active.entries()) {
    // Codex checks types after merging, so a higher layer hides a wrong value.
    const found = faultsOf(layer).find(
      ({ path }) => !active.slice(0, rank).some((higher) => sets(higher, path)),
    );
    if (found) return invalidConfig(layer.file, lineOfKey(layer.text, found.path), found.fault);
  }
  return undefined;
}

/** The keys of one config file whose values Codex rejects. */
export function faultsOf(content: Content): KeyFault[] {
  const faults = Object.entries(configTables).flatMap(([name, keys]): KeyFault[] => {
    const table = valueAt(content.table, [name]);
    if (table !== undefined && !isTable(table))
      return [{ path: [name], fault: { kind: 'not-a-table', key: name } }];
    return Object.entries(keys).flatMap(([key, spec]) =>
      namesOf([name, key]).flatMap((path) => typeFaults(content, path, spec)),
    );
  });
  const choosesProfile = valueAt(content.table, ['profile']) !== undefined;
  return choosesProfile ? [...faults, { path: ['profile'], fault: { kind: 'profile-key' } }] : faults;
}

/** One fault if the key is there with a value that its type doesn't allow, else none. */
export function typeFaults({ table, floats }: Content, path: KeyPath, expected: KeyType): KeyFault[] {
  const value = valueAt(table, path);
  if (value === undefined || (accepts(expected, value) && !floats.has(pathId(path)))) return [];
  return [{ path, fault: { kind: 'type', key: path.join('.'), expected } }];
}

function sets(layer: ConfigLayer, path: KeyPath): boolean {
  return valueAt(layer.table, path) !== undefined;
}
