import { readdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { look, unlessUnreadable } from '../core/files.ts';
import { expandTilde, type Host } from '../core/host.ts';
import type { Store, StoreVersion } from '../protocol/core.ts';
import { valueAt } from '../toml/parse.ts';
import { findCodex } from './binary.ts';
import { type Config, configOf, winnerOf } from './config-layers.ts';

/** Where a store is, or would be: none of these paths need exist. */
export interface StorePaths extends Store {
  /** The file that Codex holds a flock on while it consolidates. */
  lock: string;
  database: string;
}

export interface Stores {
  active: StorePaths;
  /** Both stores, the active one first. */
  all: StorePaths[];
  /** Those that Codex's pipeline fills, the active one first. */
  written: StorePaths[];
  /** The database of threads. */
  stateDatabase: string;
  /** The folder of all Codex's databases. */
  sqliteHome: string;
}

const folders = { v1: 'memories', v2: 'memories_v2' };

/** Releases of Codex, by their minor number. */
const firstWithV2 = 155;
const firstToPreferV2 = 165;

/** It answers for a broken config too, from what can still be read of it. */
export function storesOf(host: Host, cwd: string, config: Config = configOf(host, cwd)): Stores {
  const sqliteHome = sqliteHomeOf(host, cwd, config);
  const entries = unlessUnreadable(() => readdirSync(sqliteHome)) ?? [];
  const database = (name: string, known: number): string =>
    join(sqliteHome, newestDatabase(entries, name, known));
  const store = (version: StoreVersion, name = folders[version]): StorePaths => ({
    version,
    root: join(host.home, name),
    lock: join(host.home, `${name}.lock`),
    database: database(name, 1),
  });
  const v1 = store('v1');
  const v2 = store('v2');
  const chosen = chosenVersion(config);
  const wanted = chosen ?? (look(v1.root)?.isDirectory() ? 'v1' : 'v2');
  // A v2 folder shows that some Codex here uses it, whichever one we found.
  const version =
    wanted === 'v2' && !look(v2.root) && isOlder(host, chosen ? firstWithV2 : firstToPreferV2)
      ? 'v1'
      : wanted;
  const [active, other] = version === 'v1' ? [v1, v2] : [v2, v1];
  const all = [active, other];
  const fillsBoth = version === 'v1' && winnerOf(config, ['memories', 'dual_write'])?.value === true;
  return {
    active,
    all,
    written: fillsBoth ? all : [active],
    stateDatabase: database('state', 5),
    sqliteHome,
  };
}

/** No setting moves a store's folder. */
export function storeRoots(host: Host): string[] {
  return Object.values(folders).map((name) => join(host.home, name));
}

/** The store that the config asks for. Without one, Codex goes by whether `memories/` exists. */
export function chosenVersion(config: Pick<Config, 'layers'>): StoreVersion | undefined {
  const version = winnerOf(config, ['memories', 'version'])?.value;
  if (version === 'v1' || version === 'v2') return version;
  return winnerOf(config, ['memories', 'dual_write'])?.value === false ? 'v1' : undefined;
}

function isOlder(host: Host, release: number): boolean {
  const minor = Number(/^0\.(\d+)\./.exec(findCodex(host)?.version ?? '')?.[1]);
  return minor > 0 && minor < release;
}

function sqliteHomeOf(host: Host, cwd: string, config: Config): string {
  const pinned = valueAt(config.requirements.table, ['sqlite_home']);
  if (typeof pinned === 'string') return pathFrom(dirname(config.requirements.file), pinned);
  const set = winnerOf(config, ['sqlite_home']);
  if (typeof set?.value === 'string') return pathFrom(dirname(set.layer.file), set.value);
  const variable = host.env['CODEX_SQLITE_HOME']?.trim();
  return variable ? pathFrom(cwd, variable) : host.home;
}

function pathFrom(base: string, path: string): string {
  return resolve(base, expandTilde(path));
}

/** Codex numbers a database anew when its layout changes. The file that it left behind would give stale answers. */
function newestDatabase(entries: string[], name: string, known: number): string {
  const pattern = new RegExp(`^${name}_(\\d+)\\.sqlite$`);
  const newest = entries.reduce(
    (most, entry) => Math.max(most, Number(pattern.exec(entry)?.[1] ?? 0)),
    known,
  );
  return `${name}_${newest}.sqlite`;
}
