import { readdirSync } from 'node:fs';
import { dirname, join, resolve, sep } from 'node:path';
import { canonical, ifExists, isInside, look } from '../core/files.ts';
import type { Host } from '../core/host.ts';
import { watcher } from '../core/watcher.ts';
import type { Message } from '../protocol/messages.ts';
import { isTable, lineOfKey, type Table, valueAt } from '../toml/parse.ts';
import { invalidConfig, readToml, type TomlFile } from '../toml/read.ts';
import { roleFaultsOf } from './config-check.ts';
import type { Config, ConfigLayer } from './config-layers.ts';
import { topLevelKeys } from './config-names.ts';

export interface RoleFile extends Pick<ConfigLayer, 'origin' | 'active'> {
  file: string;
  table: Table;
  /** Its own `name`, else that of the `[agents.NAME]` table that points to it. */
  name: string | undefined;
  /** Codex skips a role that has any. */
  problems: Message[];
}

/** A role that a config file declares as `[agents.NAME]`. */
interface Declaration {
  name: string;
  file: string | undefined;
  described: boolean;
}

const maxFolderDepth = 16;
const roleOnlyKeys = ['name', 'description', 'nickname_candidates'];

/** The role files of every layer, highest layer first, and within one in Codex's order. A `draft` stands in for its file. */
export function roleFilesOf(host: Host, { layers }: Config, draft?: TomlFile): RoleFile[] {
  const described = new Set<string>();
  return layers
    .filter((layer) => layer.origin !== 'managed')
    .toReversed()
    .map((layer) => rolesOfLayer(host, layer, described, draft))
    .toReversed()
    .flat();
}

/** `described` gathers the names that have a description, which a higher layer's role of that name inherits. */
function rolesOfLayer(
  host: Host,
  layer: ConfigLayer,
  described: Set<string>,
  draft: TomlFile | undefined,
): RoleFile[] {
  const folder = join(dirname(layer.file), 'agents');
  watcher(host).add(folder, 'layers', { depth: maxFolderDepth });
  const declarations = declarationsIn(layer);
  const unsaved = draft && isInside(folder, draft.file) ? [draft.file] : [];
  const found = [...tomlFilesIn(folder, [], maxFolderDepth), ...unsaved].toSorted(inPathOrder);
  const files = new Set([...declarations.flatMap(({ file }) => file ?? []), ...found]);
  const holders = new Map(declarations.filter(({ file }) => !file).map(({ name }) => [name, layer.file]));

  return [...files].map((file) => {
    const content = file === draft?.file ? draft : readToml(host, file);
    const declared = declarations.find((declaration) => declaration.file === file);
    const name = textAt(content.table, 'name') ?? declared?.name;
    const problems = problemsOf(content, declared !== undefined);
    if (name !== undefined && problems.length === 0) {
      const first = holders.get(name);
      if (first) problems.push({ code: 'role-duplicate', name, first });
      else holders.set(name, file);
    }
    // Codex looks for a description last, so a role without one has taken its name all the same.
    const inherits = declared?.described || described.has(name ?? '');
    if (!content.problem && content.table['description'] === undefined && !inherits)
      problems.push(missing('description'));
    if (name !== undefined && problems.length === 0 && layer.active) described.add(name);
    return { file, table: content.table, origin: layer.origin, active: layer.active, name, problems };
  });
}

function problemsOf(content: TomlFile, declared: boolean): Message[] {
  const { file, table, text, problem, exists } = content;
  if (problem) return [problem];
  if (!exists) return [invalidConfig(file, 1, { kind: 'not-a-file' })];
  const required = declared ? [] : ['name', 'developer_instructions'];
  const isLacking = (key: string): boolean =>
    table[key] === undefined ? required.includes(key) : typeof table[key] === 'string' && !textAt(table, key);
  return [
    ...roleFaultsOf(content)
      .slice(0, 10)
      .map(({ path, fault }) => invalidConfig(file, lineOfKey(text, path), fault)),
    ...['name', 'description', 'developer_instructions'].filter(isLacking).map(missing),
    ...Object.keys(table)
      .filter((key) => !roleOnlyKeys.includes(key) && !topLevelKeys.includes(key))
      .map((key): Message => ({ code: 'role-key-unknown', key })),
    ...(areNicknames(table['nickname_candidates']) ? [] : [{ code: 'role-nicknames' } as const]),
  ];
}

function areNicknames(value: unknown): boolean {
  if (value === undefined) return true;
  const names = Array.isArray(value)
    ? value.map((name) => (typeof name === 'string' ? name.trim() : ''))
    : [];
  return (
    names.length > 0 && new Set(names).size === names.length && names.every((name) => /^[\w -]+$/.test(name))
  );
}

function declarationsIn({ file, table }: ConfigLayer): Declaration[] {
  const agents = valueAt(table, ['agents']);
  return Object.entries(isTable(agents) ? agents : {}).flatMap(([name, role]) => {
    if (!isTable(role)) return [];
    const path = textAt(role, 'config_file');
    return [
      {
        name,
        file: path && resolve(dirname(file), path),
        described: textAt(role, 'description') !== undefined,
      },
    ];
  });
}

/** Follows links, but none back into a folder that it is in. */
function tomlFilesIn(folder: string, above: string[], levels: number): string[] {
  if (levels === 0 || above.includes(canonical(folder))) return [];
  return (ifExists(() => readdirSync(folder)) ?? []).flatMap((name) => {
    const path = join(folder, name);
    const stats = look(path);
    if (stats?.isDirectory()) return tomlFilesIn(path, [...above, canonical(folder)], levels - 1);
    return stats?.isFile() && name.endsWith('.toml') ? [path] : [];
  });
}

/** Name by name and by bytes, so that `a/z.toml` comes before `a.toml`, and `B` before `a`. */
function inPathOrder(a: string, b: string): number {
  return Buffer.compare(Buffer.from(a.replaceAll(sep, '\0')), Buffer.from(b.replaceAll(sep, '\0')));
}

function textAt(table: Table, key: string): string | undefined {
  const value = valueAt(table, [key]);
  return (typeof value === 'string' && value.trim()) || undefined;
}

function missing(key: string): Message {
  return { code: 'role-field-missing', key };
}
