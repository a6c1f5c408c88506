// dist/cli.js, host.js and extension.js are this file. It runs a bundle's chunks from V8's compiled code of an earlier
// run, which takes a third off a start. Node 20 lacks `module.enableCompileCache`, and in VS Code that would affect all.
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';

/** The build names the first chunk. A chunk's name holds the hash of its content, so no cached code is ever stale. */
declare const FIRST_CHUNK: string;
declare const CHUNK_FOLDER: string;

type ChunkFunction = (exports: unknown, require: (name: string) => unknown, filename: string) => void;

const chunkFolder = join(__dirname, CHUNK_FOLDER);
const cacheFolder = join(__dirname, 'compiled', `${process.versions.v8}-${process.arch}`);
const loaded = new Map<string, object>();
const uncached = new Map<string, Script>();

function load(name: string): unknown {
  if (!name.startsWith('./')) return require(name);
  if (!loaded.has(name)) {
    const filename = join(chunkFolder, name);
    const cachedData = readCache(name);
    const script = new Script(readFileSync(filename, 'utf8'), { filename, cachedData });
    if (!cachedData || script.cachedDataRejected) uncached.set(name, script);
    loaded.set(name, {});
    (script.runInThisContext() as ChunkFunction)(loaded.get(name), load, filename);
  }
  return loaded.get(name);
}

function readCache(name: string): Buffer | undefined {
  try {
    return readFileSync(join(cacheFolder, name));
  } catch {
    return undefined;
  }
}

/** The code includes each function that has run by now. */
function writeCache(): void {
  try {
    for (const [name, script] of uncached) {
      const path = join(cacheFolder, name);
      uncached.delete(name);
      mkdirSync(cacheFolder, { recursive: true });
      writeFileSync(`${path}.${process.pid}`, script.createCachedData(), { flush: true });
      renameSync(`${path}.${process.pid}`, path);
    }
  } catch {
    // An installation that is read-only starts a little slower.
  }
}

// In a process that stays, V8 soon drops the code that ran only at the start, which is what a launch needs.
setTimeout(writeCache, 500).unref();
process.on('exit', writeCache);
module.exports = load(FIRST_CHUNK);
