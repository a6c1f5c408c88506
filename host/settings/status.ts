import { hostname } from 'node:os';
import { findCodex } from '../codex/binary.ts';
import {
  type Config,
  configOf,
  namesOf,
  profilesOf,
  userConfigFile,
  winnerOf,
  withProfile,
} from '../codex/config-layers.ts';
import { storesOf } from '../codex/stores.ts';
import { isTooOld, oldestSupportedCodex } from '../codex/version.ts';
import { look } from '../core/files.ts';
import type { Host } from '../core/host.ts';
import { settingKeys } from '../protocol/config-keys.ts';
import type { Message } from '../protocol/messages.ts';
import type { Status } from '../protocol/settings.ts';
import { valueAt } from '../toml/parse.ts';
import { featurePath, resolveSettings, type Settings, settingsOf } from './resolve.ts';

/** The launch fast path: it reads a few files, and opens no database, starts no process and creates nothing. */
export function statusOf(host: Host, cwd: string): Status {
  const config = configOf(host, cwd);
  const resolved = resolveSettings(host, cwd, config);
  const { version, root } = storesOf(host, cwd, config).active;
  const codex = findCodex(host);
  return {
    enabled: resolved.enabled,
    feature: resolved.feature,
    store: { version, root, exists: look(root) !== undefined },
    settings: resolved.settings,
    configFile: userConfigFile(host),
    notices: [
      ...tooOld(codex?.version),
      ...ignoredProjects(config),
      ...clamps(config, resolved),
      ...differingProfiles(host, config, resolved),
    ],
    host: {
      name: hostname(),
      platform: process.platform,
      cwd,
      home: host.home,
      homeExists: look(host.home) !== undefined,
    },
    codex: codex && { path: codex.path, version: codex.version },
  };
}

function tooOld(version: string | null | undefined): Message[] {
  return version && isTooOld(version)
    ? [{ code: 'codex-too-old', version, oldest: oldestSupportedCodex }]
    : [];
}

function ignoredProjects({ layers }: Config): Message[] {
  const paths = [['memories'], ...namesOf(featurePath)];
  return layers
    .filter(({ active, table }) => !active && paths.some((path) => valueAt(table, path) !== undefined))
    .map(({ file }) => ({ code: 'project-ignored', file }));
}

function clamps(config: Config, { values }: Settings): Message[] {
  return settingKeys.flatMap((key): Message[] => {
    const winner = winnerOf(config, ['memories', key]);
    const value = values[key];
    if (typeof winner?.value !== 'number' || typeof value !== 'number' || winner.value === value) return [];
    return [{ code: 'setting-clamped', key, file: winner.layer.file, written: winner.value, value }];
  });
}

function differingProfiles(host: Host, config: Config, usual: Settings): Message[] {
  return profilesOf(host).flatMap((profile): Message[] => {
    const { enabled, values } = settingsOf(withProfile(config, profile));
    const keys = [
      ...(enabled === usual.enabled ? [] : [featurePath.join('.')]),
      ...settingKeys.filter((key) => values[key] !== usual.values[key]),
    ];
    return keys.length === 0
      ? []
      : [{ code: 'profile-differs', profile: profile.name, file: profile.file, keys: keys.join(', ') }];
  });
}
