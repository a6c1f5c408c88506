import { currentName } from '../codex/config-check.ts';
import { type Config, type ConfigLayer, pinOf, winnerOf } from '../codex/config-layers.ts';
import { configTables } from '../protocol/config-keys.ts';
import type { ConfigFile, ConfigKey } from '../protocol/layers.ts';
import { maskSecrets, maskStart } from '../secrets/mask.ts';
import { featurePath } from '../settings/resolve.ts';
import { isTable, type KeyPath, pathId, type Table } from '../toml/parse.ts';

/** The config files that exist, highest first, each with its keys and whether they win. */
export function configFilesOf(config: Config): ConfigFile[] {
  const files = config.layers
    .filter(({ exists }) => exists)
    .map((layer) => ({
      path: layer.file,
      origin: layer.origin,
      active: layer.active,
      problem: layer.problem,
      keys: leavesOf(layer.table, []).map(({ path, value }) => ({
        path: path.map(maskSecrets),
        value: shownValue(path, value),
        overriddenBy: layer.active ? overriderOf(config, layer, path) : undefined,
      })),
    }));
  const pin = pinOf(config);
  if (pin === undefined) return files;
  const keys = [{ path: [...featurePath], value: String(pin) }];
  return [{ path: config.requirements.file, origin: 'managed', active: true, keys }, ...files];
}

function leavesOf(table: Table, above: KeyPath): { path: KeyPath; value: unknown }[] {
  return Object.entries(table).flatMap(([key, value]) =>
    isTable(value) ? leavesOf(value, [...above, key]) : { path: [...above, key], value },
  );
}

function overriderOf(config: Config, layer: ConfigLayer, path: KeyPath): ConfigKey['overriddenBy'] {
  const name = Object.hasOwn(configTables, path[0] ?? '') ? currentName(path) : path;
  if (pathId(name) === pathId(featurePath) && pinOf(config) !== undefined)
    return { origin: 'managed', file: config.requirements.file };
  const winner = winnerOf(config, name);
  if (!winner || (winner.layer === layer && pathId(winner.path) === pathId(path))) return undefined;
  return { origin: winner.layer.origin, file: winner.layer.file };
}

/** Other tables hold servers' headers and environments, where a credential can look like anything. */
function shownValue(path: KeyPath, value: unknown): string | undefined {
  const isKnown = path.length === 1 || Object.hasOwn(configTables, path[0] ?? '');
  if (!isKnown && typeof value !== 'boolean' && path.at(-1) !== 'trust_level') return undefined;
  // The key helps to tell a secret.
  const label = `${path.at(-1)?.replaceAll(/\W/g, '_').slice(-30)} = `;
  return maskStart(label + JSON.stringify(value), 200)
    .split(' = ')
    .slice(1)
    .join(' = ');
}
