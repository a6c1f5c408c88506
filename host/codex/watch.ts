import { join } from 'node:path';
import type { Host } from '../core/host.ts';
import { watcher } from '../core/watcher.ts';
import { journalPath } from '../journal/folder.ts';
import { codexDatabase, isDatabaseInUse } from './databases.ts';
import { legacyExtensionsFolder, watchStore } from './store-files.ts';
import { storesOf } from './stores.ts';

const databaseName = /^(?:state|memories|memories_v2)_\d+\.sqlite$/;

/** Follows all that Codex keeps for a project. Call it again after a config change, which may move the databases. */
export function watchCodex(host: Host, cwd: string): void {
  const { all, stateDatabase, sqliteHome } = storesOf(host, cwd);
  for (const root of [...all.map((store) => store.root), legacyExtensionsFolder(host)])
    watchStore(host, root);
  for (const path of [stateDatabase, ...all.map((store) => store.database)]) codexDatabase(host, path);
  // A newer Codex goes on in a database with a higher number.
  watcher(host).add(sqliteHome, 'threads', {
    depth: 1,
    ignore: (name) => !databaseName.test(name) || isDatabaseInUse(host, join(sqliteHome, name)),
  });
  watcher(host).add(journalPath(host), 'journal');
}
