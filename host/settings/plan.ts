import { join } from 'node:path';
import {
  type Config,
  configOf,
  namesOf,
  projectConfigFile,
  userConfigFile,
  winnerOf,
} from '../codex/config-layers.ts';
import { requireInProject } from '../codex/project-links.ts';
import { chosenVersion, storesOf } from '../codex/stores.ts';
import { canonical, look } from '../core/files.ts';
import type { Host } from '../core/host.ts';
import { requireWritable } from '../core/replace-file.ts';
import type { KeySpec, Scalar } from '../protocol/config-keys.ts';
import { Failure } from '../protocol/failure.ts';
import type { Message } from '../protocol/messages.ts';
import { editToml, type KeyEdit } from '../toml/edit.ts';
import { type KeyPath, valueAt } from '../toml/parse.ts';
import { readToml, type TomlFile, tomlFileOf } from '../toml/read.ts';
import { resolveKey, resolveSettings } from './resolve.ts';

/** One key to set, or with null to remove. */
export interface Wish {
  path: KeyPath;
  key: KeySpec;
  value: Scalar | null;
  project: boolean;
}

export interface Plan {
  file: string;
  edit: (current: TomlFile) => string;
  /** What the user should know once it is done. */
  notices: Message[];
}

/** Works out what a wish would do, and throws if it must be refused. It changes nothing. */
export function planChange(host: Host, cwd: string, wish: Wish): Plan {
  const before = configOf(host, cwd);
  resolveSettings(host, cwd, before);
  const file = wish.project ? projectFile(host, before, wish.path) : userConfigFile(host);
  // In a project that the user trusts, a link to a shared config is their own.
  if (wish.project && before.project.trust !== 'trusted') requireInProject(before.project.root, file);
  const edit = (current: TomlFile): string => editToml(current, editsFor(wish, before, current));

  const current = readToml(host, file);
  const draft = tomlFileOf(file, edit(current));
  const after = configOf(host, cwd, draft);
  const ignored = after.layers.some((layer) => layer.file === file && !layer.active);
  const notices: Message[] = ignored
    ? [{ code: 'project-ignored', file }]
    : [...checkOverride(after, wish, file), ...checkStore(host, cwd, wish, before, after)];
  if (draft.text !== current.text) requireWritable(file);
  return { file, edit, notices };
}

/** The project's file that decides the key now, else the one at its root. */
function projectFile(host: Host, config: Config, path: KeyPath): string {
  const deciding = winnerOf({ layers: config.layers.filter((layer) => layer.origin === 'project') }, path);
  if (deciding) return deciding.layer.file;
  const { root } = config.project;
  const isHome =
    join(canonical(root), '.codex') === canonical(host.home) ||
    canonical(join(root, '.codex')) === canonical(host.home);
  if (isHome || !look(root)?.isDirectory()) throw new Failure({ code: 'project-missing', folder: root });
  return projectConfigFile(root);
}

function editsFor({ path, value }: Wish, config: Config, current: TomlFile): KeyEdit[] {
  const [, oldPath] = namesOf(path);
  if (!oldPath) return [{ path, value }];
  // A feature's old name in a lower file beats our new one. Only the old name beats that.
  const rank = config.layers.findIndex((layer) => layer.file === current.file);
  const lower = config.layers.filter(
    (layer, index) => layer.active && layer.origin !== 'managed' && index > rank,
  );
  const needsOldName =
    path[0] === 'features' && lower.some((layer) => valueAt(layer.table, oldPath) !== undefined);
  return [
    { path, value },
    { path: oldPath, value: needsOldName ? value : null },
  ];
}

/** An administrator's value holds everywhere, so the wish is refused. A project's holds only there. */
function checkOverride(after: Config, { path, key, value }: Wish, written: string): Message[] {
  const effective = resolveKey(after, path, key);
  if (value === null || effective.value === value) return [];
  const place = { key: path.join('.'), file: effective.file ?? written };
  if (effective.origin === 'managed') throw new Failure({ code: 'overridden', ...place });
  return [{ code: 'setting-shadowed', ...place }];
}

/** Only an outright choice of `version` may take the user away from a store that exists. */
function checkStore(host: Host, cwd: string, wish: Wish, before: Config, after: Config): Message[] {
  const from = storesOf(host, cwd, before).active;
  const to = storesOf(host, cwd, after).active;
  if (from.version === to.version || !look(from.root)) return [];
  // A project's first turn on v1 creates memories/, and that moves every project that names no version.
  const outside = after.layers.filter((layer) => layer.origin !== 'project');
  const movesOthers =
    wish.project && to.version === 'v1' && !look(to.root) && !chosenVersion({ layers: outside });
  if (wish.path.at(-1) !== 'version' || movesOthers) {
    throw new Failure({
      code: 'store-would-move',
      key: wish.path.join('.'),
      from: from.version,
      to: to.version,
    });
  }
  return [{ code: 'store-moved', from: from.root, to: to.root }];
}
