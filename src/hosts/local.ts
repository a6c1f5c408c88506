import { createHash } from 'node:crypto';
import { extensions, window, workspace } from 'vscode';
import type { HostTarget } from '../../client/host-connection.ts';

/** Only the user's own settings count here: a workspace must not choose what is run. */
function userSetting(key: string): string | undefined {
  return workspace.getConfiguration('codexMemories').inspect<string>(key)?.globalValue || undefined;
}

export function initialTarget(): HostTarget {
  const home = userSetting('codexHome');
  return {
    id: home ? `local-${createHash('sha256').update(home).digest('hex').slice(0, 8)}` : 'local',
    options: {
      home,
      codexPath: userSetting('codexPath'),
      officialExtension: extensions.getExtension('openai.chatgpt')?.extensionPath,
    },
  };
}

/** The workspace folder of the active editor; with none, the last one or else the first. */
export function activeFolder(last: string | undefined): string | undefined {
  const document = window.activeTextEditor?.document.uri;
  const folders = (workspace.workspaceFolders ?? []).filter((folder) => folder.uri.scheme === 'file');
  const active = document?.scheme === 'file' ? workspace.getWorkspaceFolder(document) : undefined;
  return (active ?? folders.find((folder) => folder.uri.fsPath === last) ?? folders[0])?.uri.fsPath;
}
