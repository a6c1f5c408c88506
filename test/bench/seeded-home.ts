import { cpSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { ScriptedModel } from '../../scripts/sandbox/model.ts';
import { TestHome } from '../support/test-home.ts';

const mostRecaps = 4096;
const memoryLength = 600_000;
/** Enough to fill that length. */
const factsInAll = 8500;
/** Most of a home's files, which no benchmark takes from. */
const unsaved = 'sessions';

/** One home serves all benchmarks of a size, and each finds it as it was seeded. */
export class SeededHome extends TestHome {
  /** Newest first. */
  threadIds: string[] = [];
  readonly #saved = join(this.root, 'saved');
  readonly #running: (() => unknown)[] = [];
  #renames = 0;

  static async of(threads: number) {
    const memories = { max_raw_memories_for_consolidation: mostRecaps };
    const home = new SeededHome(await ScriptedModel.start(), { store: 'v1', memories });
    const recaps = Math.min(Math.ceil(threads * 0.256), mostRecaps);
    home.threadIds = await home.seed({ threads, recaps, facts: Math.ceil(factsInAll / recaps) });
    // The scripted model keeps all, where a real one would choose.
    const memory = home.read('MEMORY.md');
    home.write('MEMORY.md', memory.slice(0, memory.lastIndexOf('\n', memoryLength) + 1));
    copyEntries(home.path, home.#saved);
    return home;
  }

  get size() {
    return this.threadIds.length;
  }

  /** Gives the newest thread of the home's project a new title, as if Codex had. */
  renameThread() {
    const title = `Renamed ${++this.#renames}.`;
    const statement = 'update threads set name = ?, updated_at_ms = ? where id = ?';
    this.sql('state', statement, title, Date.now(), this.threadIds[0]);
    return title;
  }

  override defer(cleanup: () => unknown) {
    this.#running.push(cleanup);
  }

  /** Stops all that runs in the home, and puts its files back. */
  async restore() {
    for (const cleanup of this.#running.splice(0).toReversed()) await cleanup();
    for (const name of savedEntries(this.path)) rmSync(join(this.path, name), { recursive: true });
    copyEntries(this.#saved, this.path);
  }
}

function savedEntries(folder: string) {
  return readdirSync(folder).filter((name) => name !== unsaved);
}

function copyEntries(from: string, to: string) {
  for (const name of savedEntries(from))
    cpSync(join(from, name), join(to, name), { recursive: true, preserveTimestamps: true });
}
