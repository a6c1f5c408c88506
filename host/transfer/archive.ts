import { createHash } from 'node:crypto';
import { inflateRawSync } from 'node:zlib';
import { Unzip, type UnzipDecoder, unzipSync, zipSync } from 'fflate';
import * as v from 'valibot';
import type { StoreVersion } from '../protocol/core.ts';
import { causeOf, errnoOf, Failure, isFailure } from '../protocol/failure.ts';
import { archiveLimits, archiveTooLarge, checkArchiveSize } from '../protocol/transfer.ts';

/** A file on its way out of a store or into one. */
export interface Parcel {
  store: StoreVersion;
  file: string;
  bytes: Buffer;
}

export const archiveFormat = 1;

const manifestFile = 'manifest.json';
const kind = 'codex-memories';
const head = v.object({ kind: v.literal(kind), format: v.pipe(v.number(), v.integer(), v.minValue(1)) });
const body = v.object({ files: v.array(v.object({ path: v.string(), sha256: v.string() })) });

/** fflate recurses for each entry of a chunk. */
const chunkBytes = 16 * 1024;

/** What some system reads as another place, or cannot create: hidden names, drives, streams and devices. */
const unsafeName = /^$|^\.|[. ]$|[\\:*?"<>|\p{Cc}]|^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)/iu;

export function isPortable(path: string): boolean {
  const names = path.split('/');
  return (
    names.length <= 12 && names.every((name) => Buffer.byteLength(name) <= 200 && !unsafeName.test(name))
  );
}

export function pathOf({ store, file }: Pick<Parcel, 'store' | 'file'>): string {
  return `${store}/${file}`;
}

export function digestOf(bytes: Buffer): string {
  return createHash('sha256').update(bytes).digest('hex');
}

/** Refuses to write what `unpack` would refuse to read. */
export function pack(parcels: Parcel[], exportedAt: Date): Buffer {
  const files = parcels.map((parcel) => ({ path: pathOf(parcel), sha256: digestOf(parcel.bytes) }));
  const manifest = JSON.stringify({ kind, format: archiveFormat, exportedAt, files }, null, 2);
  const entries = new Map<string, Buffer>([[manifestFile, Buffer.from(`${manifest}\n`)]]);
  for (const parcel of parcels) entries.set(pathOf(parcel), parcel.bytes);
  checkSizes([...entries.values()].map(({ length }) => length));
  const archive = Buffer.from(zipSync(Object.fromEntries(entries)));
  checkArchiveSize(archive.length);
  return archive;
}

/** All of an archive, checked, or else a failure. It touches no file. */
export function unpack(archive: Buffer): Parcel[] {
  checkArchiveSize(archive.length);
  try {
    checkDirectory(archive);
    return parcelsIn(inflate(archive));
  } catch (error) {
    if (errnoOf(error) === 'ERR_BUFFER_TOO_LARGE') throw archiveTooLarge();
    throw isFailure(error) ? error : damaged(causeOf(error));
  }
}

function checkDirectory(archive: Buffer): void {
  const sizes: number[] = [];
  unzipSync(archive, {
    filter: ({ name, originalSize }) => {
      if (!isPortable(name.replace(/\/$/, ''))) throw unsafe(name);
      if (sizes.push(originalSize) > archiveLimits.files) throw archiveTooLarge();
      return false;
    },
  });
  checkSizes(sizes);
}

function checkSizes(sizes: number[]): void {
  const total = sizes.reduce((sum, size) => sum + size, 0);
  if (sizes.length > archiveLimits.files || sizes.some((size) => isOver(size, total)))
    throw archiveTooLarge();
}

function isOver(size: number, total: number): boolean {
  return size > archiveLimits.fileMegabytes * 2 ** 20 || total > archiveLimits.megabytes * 2 ** 20;
}

/** Counts the bytes as they come, since the sizes that an archive declares may be lies. */
function inflate(archive: Buffer): Map<string, Buffer> {
  const entries = new Map<string, Buffer>();
  let [total, count] = [0, 0];
  const reader = new Unzip((entry) => {
    if (++count > archiveLimits.files) throw archiveTooLarge();
    const chunks: Uint8Array[] = [];
    let size = 0;
    entry.ondata = (error, chunk, final): void => {
      if (error) throw error;
      size += chunk.length;
      total += chunk.length;
      if (isOver(size, total)) throw archiveTooLarge();
      chunks.push(chunk);
      if (final && !entry.name.endsWith('/')) entries.set(entry.name, Buffer.concat(chunks));
    };
    entry.start();
  });
  reader.register(Inflater);
  for (let at = 0; at < archive.length; at += chunkBytes)
    reader.push(archive.subarray(at, at + chunkBytes), at + chunkBytes >= archive.length);
  return entries;
}

/** Node's zlib is several times faster than fflate's own on small files, and stops a bomb at the limit. */
class Inflater implements UnzipDecoder {
  static readonly compression = 8;
  ondata: UnzipDecoder['ondata'] = () => {};
  readonly #chunks: Uint8Array[] = [];

  push(chunk: Uint8Array, final: boolean): void {
    this.#chunks.push(chunk);
    if (!final) return;
    const maxOutputLength = archiveLimits.fileMegabytes * 2 ** 20;
    this.ondata(
      null,
      inflateRawSync(Buffer.concat(this.#chunks), { maxOutputLength, chunkSize: 4000 }),
      true,
    );
  }
}

function parcelsIn(entries: Map<string, Buffer>): Parcel[] {
  const text = entries.get(manifestFile);
  if (!text) throw damaged(manifestFile);
  const manifest: unknown = JSON.parse(new TextDecoder().decode(text));
  const { format } = v.parse(head, manifest);
  if (format > archiveFormat) throw new Failure({ code: 'archive-too-new', format });
  entries.delete(manifestFile);
  const parcels = v.parse(body, manifest).files.map(({ path, sha256 }): Parcel => {
    const [store, ...names] = path.split('/');
    if ((store !== 'v1' && store !== 'v2') || names.length === 0 || !isPortable(path)) throw unsafe(path);
    const bytes = entries.get(path);
    if (!bytes || digestOf(bytes) !== sha256) throw damaged(path);
    entries.delete(path);
    return { store, file: names.join('/'), bytes };
  });
  const [unlisted] = entries.keys();
  if (unlisted !== undefined) throw damaged(unlisted);
  return parcels;
}

function damaged(cause: string): Failure {
  return new Failure({ code: 'archive-damaged', cause: cause.slice(0, 200) });
}

function unsafe(path: string): Failure {
  return new Failure({ code: 'archive-unsafe-path', path: path.slice(0, 200) });
}
