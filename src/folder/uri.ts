import { commands, type TextDocumentShowOptions, Uri } from 'vscode';
import type { HostConnection } from '../../client/host-connection.ts';
import { type FolderName, folderNames } from '../../host/protocol/folder.ts';
import { startOfLine } from '../ui/lines.ts';
import { schemes } from '../ui/schemes.ts';

export interface MemoryLocation {
  hostId: string;
  folder: FolderName;
  file: string;
}

/** `codex-memory://<host>/<folder>/<file>`: an open file always knows whose it is. */
export function memoryUri(host: HostConnection, folder: FolderName, file: string): Uri {
  return Uri.from({ scheme: schemes.memory, authority: host.id, path: `/${folder}/${file}` });
}

export function locationOf(uri: Uri): MemoryLocation | undefined {
  const [, first, ...rest] = uri.path.split('/');
  const folder = folderNames.find((name) => name === first);
  return uri.scheme === schemes.memory && folder
    ? { hostId: uri.authority, folder, file: rest.join('/') }
    : undefined;
}

/** `line` counts from 1. */
export async function openMemoryFile(
  host: HostConnection,
  folder: FolderName,
  file: string,
  line?: number,
): Promise<void> {
  const options: TextDocumentShowOptions = line ? { selection: startOfLine(line) } : {};
  await commands.executeCommand('vscode.open', memoryUri(host, folder, file), options);
}
