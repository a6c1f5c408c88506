import { configProblem } from '../codex/config-check.ts';
import { type Config, configOf, pinOf, winnerOf } from '../codex/config-layers.ts';
import type { Host } from '../core/host.ts';
import { type KeySpec, memoryKeys, type Scalar, settingKeys } from '../protocol/config-keys.ts';
import { accepts, clamped } from '../protocol/config-values.ts';
import { Failure } from '../protocol/failure.ts';
import type { Resolved, SettingValues, Status } from '../protocol/settings.ts';
import type { KeyPath } from '../toml/parse.ts';

export interface Settings extends Pick<Status, 'enabled' | 'feature' | 'settings'> {
  /** The effective values alone. */
  values: SettingValues;
}

export const featurePath: KeyPath = ['features', 'memories'];

/** The memory settings of a new thread in `cwd`. Throws `config-invalid` where Codex would refuse the config. */
export function resolveSettings(host: Host, cwd: string, config: Config = configOf(host, cwd)): Settings {
  const problem = configProblem(config);
  if (problem) throw new Failure(problem);
  return settingsOf(config);
}

/** Never throws: for a broken config it gives the settings that can still be read. */
export function settingsOf(config: Config): Settings {
  const feature = resolveFeature(config);
  const entries = settingKeys.map(
    (key) => [key, resolveKey(config, ['memories', key], memoryKeys[key])] as const,
  );
  return {
    enabled: feature.value,
    feature,
    // Each value was checked against its key's type, which the compiler can't follow through a list.
    settings: Object.fromEntries(entries) as Settings['settings'],
    values: Object.fromEntries(entries.map(([key, { value }]) => [key, value])) as unknown as SettingValues,
  };
}

/** The effective value of any key in the table of keys. */
export function resolveKey(config: Config, path: KeyPath, key: KeySpec): Resolved<Scalar | null> {
  if (path[0] === 'features') return resolveFeature(config);
  const winner = winnerOf(config, path);
  if (!winner || !accepts(key, winner.value)) return { value: key.default, origin: 'default' };
  return { value: clamped(key, winner.value), origin: winner.layer.origin, file: winner.layer.file };
}

function resolveFeature(config: Config): Resolved<boolean> {
  const pin = pinOf(config);
  if (pin !== undefined) return { value: pin, origin: 'managed', file: config.requirements.file };
  const winner = winnerOf(config, featurePath);
  if (!winner) return { value: false, origin: 'default' };
  return { value: winner.value === true, origin: winner.layer.origin, file: winner.layer.file };
}
