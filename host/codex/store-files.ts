import {
  accessSync,
  closeSync,
  constants,
  lstatSync,
  openSync,
  readdirSync,
  readFileSync,
  realpathSync,
  type Stats,
} from 'node:fs';
import { join, sep } from 'node:path';
import { ifExists, isInside, stampOf, statOf } from '../core/files.ts';
import { type Host, perHost } from '../core/host.ts';
import { watcher } from '../core/watcher.ts';
import { Failure, reasonOf } from '../protocol/failure.ts';
import type { FileRole } from '../protocol/folder.ts';
import type { Message } from '../protocol/messages.ts';
import { roleOf } from './file-roles.ts';

const limits = { megabytes: 16, megabytesInAll: 256, depth: 16, files: 50_000 };

/** A file of a memory folder. While the file is unchanged this stays the same object, fit to key a WeakMap. */
export class StoreFile {
  readonly role: FileRole;
  readonly size: number;
  readonly modifiedAt: number;
  readonly stamp: string;
  #text: string | undefined;

  constructor(
    /** Relative to the store, with `/`. */
    readonly file: string,
    readonly path: string,
    stats: Stats,
    /** Why it is not read. */
    readonly problem: Message | undefined,
  ) {
    this.role = roleOf(file);
    this.size = stats.size;
    this.modifiedAt = Math.floor(stats.mtimeMs);
    this.stamp = stampOf(stats);
  }

  /** As on disk now. Throws the file's problem, if it has one. */
  bytes(): Buffer {
    if (this.problem) throw new Failure(this.problem);
    return withFile(this.path, (descriptor) => readFileSync(descriptor));
  }

  /** With its BOM and line ends. Empty for a file that has a problem or has just gone. */
  get text(): string {
    // Node reads text in one step, where bytes take a `stat` and a buffer.
    const read = (): string => withFile(this.path, (descriptor) => readFileSync(descriptor, 'utf8'));
    return (this.#text ??= this.problem ? '' : (ifExists(read) ?? ''));
  }
}

function withFile<Content>(path: string, read: (descriptor: number) => Content): Content {
  // Non-blocking, in case a pipe has taken the file's place since it was listed.
  const descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    return read(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

const listings = perHost(() => new Map<string, { revision: number; files: readonly StoreFile[] }>());

/**
 * The files of a memory folder by name, without Codex's baseline; the same array while none changes.
 * A writer asks for a `fresh` list, since the watcher may not have reported the last moment yet.
 */
export function storeFiles(
  host: Host,
  { root }: { root: string },
  { fresh = false } = {},
): readonly StoreFile[] {
  watchStore(host, root);
  const revision = host.revision('store');
  const last = listings(host).get(root);
  if (last?.revision === revision && watcher(host).reliable && !fresh) return last.files;

  const known = new Map(last?.files.map((entry) => [entry.file, entry]));
  const found = listFolder(root, known);
  const same =
    last?.files.length === found.length && found.every((entry, index) => entry === last.files[index]);
  const files = same ? last.files : found;
  listings(host).set(root, { revision, files });
  return files;
}

export function watchStore(host: Host, root: string): void {
  watcher(host).add(root, 'store', { depth: limits.depth, ignore: isBaseline });
}

function isBaseline(name: string): boolean {
  return name === '.git' || name === '.codex-baseline';
}

function listFolder(root: string, known: ReadonlyMap<string, StoreFile>): StoreFile[] {
  const realRoot = ifExists(() => realpathSync.native(root));
  const files: StoreFile[] = [];
  let room = limits.megabytesInAll * 2 ** 20;
  const visit = (folder: string, prefix: string, depth: number): void => {
    for (const name of (ifExists(() => readdirSync(folder)) ?? []).toSorted()) {
      const path = folder + sep + name;
      const file = prefix + name;
      const own = isBaseline(name) ? undefined : ifExists(() => lstatSync(path));
      if (!own || !realRoot) continue;
      if (files.length >= limits.files)
        throw new Failure({ code: 'too-many-files', root, limit: limits.files });
      const stats = own.isSymbolicLink() ? (linkedFileInside(realRoot, path) ?? own) : own;
      const previous = known.get(file);
      if (stats.isDirectory() && depth < limits.depth && !accessProblem(path, stats)) {
        visit(path, `${file}/`, depth + 1);
        continue;
      }
      const unchanged = previous && previous.stamp === stampOf(stats) ? previous : undefined;
      const isKnown = unchanged && !unchanged.problem;
      const problem =
        (isKnown ? undefined : (accessProblem(path, stats) ?? problemOf(file, stats))) ??
        (stats.size > room ? tooLarge(root, limits.megabytesInAll) : undefined);
      if (!problem) room -= stats.size;
      const isSame = unchanged && unchanged.problem?.code === problem?.code;
      files.push(isSame ? unchanged : new StoreFile(file, path, stats, problem));
    }
  };
  visit(root, '', 1);
  return files;
}

function linkedFileInside(realRoot: string, link: string): Stats | undefined {
  const target = ifExists(() => realpathSync.native(link));
  const stats = target && isInside(realRoot, target) ? statOf(target) : undefined;
  return stats?.isFile() ? stats : undefined;
}

function accessProblem(path: string, stats: Stats): Message | undefined {
  try {
    ifExists(() => accessSync(path, constants.R_OK | (stats.isDirectory() ? constants.X_OK : 0)));
    return undefined;
  } catch (error) {
    return reasonOf(error);
  }
}

function problemOf(file: string, stats: Stats): Message | undefined {
  if (stats.isSymbolicLink()) return { code: 'link-not-followed', file };
  if (stats.isDirectory()) return { code: 'too-deep', file, limit: limits.depth };
  if (!stats.isFile()) return { code: 'not-a-file', file };
  if (stats.size > limits.megabytes * 2 ** 20) return tooLarge(file, limits.megabytes);
  return undefined;
}

function tooLarge(name: string, megabytes: number): Message {
  return { code: 'too-large', name, limit: `${megabytes} MB` };
}

/** Where older homes keep what is now a store's `extensions/`. */
export function legacyExtensionsFolder(host: Host): string {
  return join(host.home, 'memories_extensions');
}
