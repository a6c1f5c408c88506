import { posix } from 'node:path';
import {
  Disposable,
  EventEmitter,
  type FileChangeEvent,
  FileChangeType,
  type FileStat,
  FileSystemError,
  type FileSystemProvider,
  FileType,
  type Uri,
  workspace,
} from 'vscode';
import { isFailure, reasonOf } from '../../host/protocol/failure.ts';
import type { FolderEntry } from '../../host/protocol/folder.ts';
import { say } from '../../host/protocol/messages.ts';
import type { Result } from '../../host/protocol/requests.ts';
import type { CurrentHost } from '../app/current-host.ts';
import { noticeText } from '../ui/text.ts';
import { locationOf } from './uri.ts';

/** The current host's memory folders, read-only. */
export class MemoryFileSystem implements FileSystemProvider {
  readonly #changed = new EventEmitter<FileChangeEvent[]>();
  readonly onDidChangeFile = this.#changed.event;

  constructor(private readonly hosts: CurrentHost) {}

  /** VS Code then looks at each open file's time and size, and reloads those that differ. */
  refreshOpenFiles(): void {
    const { id, link } = this.hosts.connection;
    const open = workspace.textDocuments.filter(({ uri }) => locationOf(uri)?.hostId === id);
    if (link.kind === 'up')
      this.#changed.fire(open.map(({ uri }) => ({ type: FileChangeType.Changed, uri })));
  }

  async stat(uri: Uri): Promise<FileStat> {
    const entry = await this.#ask('memories/stat', uri);
    return { type: typeOf(entry), size: entry.size, ctime: entry.modifiedAt, mtime: entry.modifiedAt };
  }

  async readDirectory(uri: Uri): Promise<[string, FileType][]> {
    const { children = [] } = await this.#ask('memories/stat', uri);
    return children.map((entry) => [posix.basename(entry.file), typeOf(entry)]);
  }

  async readFile(uri: Uri): Promise<Uint8Array> {
    return Buffer.from((await this.#ask('memories/readFile', uri)).base64, 'base64');
  }

  /** The host watches the folders whole. */
  watch(): Disposable {
    return Disposable.from();
  }

  readonly createDirectory = refuse;
  readonly writeFile = refuse;
  readonly delete = refuse;
  readonly rename = refuse;

  async #ask<M extends 'memories/stat' | 'memories/readFile'>(method: M, uri: Uri): Promise<Result<M>> {
    const location = locationOf(uri);
    if (!location) throw FileSystemError.FileNotFound(uri);
    try {
      const { hostId, folder, file } = location;
      return (await this.hosts
        .withId(hostId)
        .request<'memories/stat' | 'memories/readFile'>(method, { folder, file })) as Result<M>;
    } catch (error) {
      if (isFailure(error, 'file-not-found')) throw FileSystemError.FileNotFound(uri);
      throw FileSystemError.Unavailable(noticeText(say(reasonOf(error))));
    }
  }
}

function typeOf(entry: FolderEntry): FileType {
  return entry.children ? FileType.Directory : FileType.File;
}

function refuse(uri: Uri): never {
  throw FileSystemError.NoPermissions(uri);
}
