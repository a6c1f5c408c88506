import { posix } from 'node:path';
import { t } from '@vscode/l10n';
import { ThemeIcon, type TreeItem } from 'vscode';
import type { HostConnection } from '../../client/host-connection.ts';
import { shownFile } from '../../host/protocol/file-names.ts';
import type { FileRole, FolderEntry, FolderName, MemoryFolder } from '../../host/protocol/folder.ts';
import { say } from '../../host/protocol/messages.ts';
import { describeRole } from '../../host/protocol/wording/folder.ts';
import type { TreeNode } from '../ui/host-tree.ts';
import { lastNames } from '../ui/paths.ts';
import { tooltip } from '../ui/text.ts';
import { memoryUri } from './uri.ts';

/** From what every thread is given to what none is. */
const roleOrder: readonly FileRole[] = [
  'summary',
  'durable',
  'recent',
  'skill',
  'evidence',
  'instructions',
  'note',
  'chronicle',
  'resource',
  'leftover',
  'unloaded',
];

/** The active store's entries, then a row for each other folder. */
export function folderNodes(host: HostConnection, folders: readonly MemoryFolder[]): TreeNode[] {
  return folders.flatMap((folder) =>
    folder.active ? entryNodes(host, folder.name, folder.children) : otherFolderNode(host, folder),
  );
}

function otherFolderNode(host: HostConnection, { name, root, children }: MemoryFolder): TreeNode {
  return {
    host,
    id: name,
    item: () => ({
      label: lastNames(root, 1),
      description:
        name === 'extensions' ? t('older Chronicle folder') : t('the store that Codex isn’t using'),
      iconPath: new ThemeIcon('archive'),
      tooltip: root,
    }),
    children: () => entryNodes(host, name, children),
  };
}

function entryNodes(host: HostConnection, folder: FolderName, entries: readonly FolderEntry[]): TreeNode[] {
  return entries
    .toSorted((a, b) => roleOrder.indexOf(a.role) - roleOrder.indexOf(b.role))
    .map((entry) => {
      const { children } = entry;
      return {
        host,
        id: `${folder}/${entry.file}`,
        item: () => entryItem(host, folder, entry),
        tooltip: () =>
          tooltip(shownFile(entry), describeRole(entry.role).meaning, entry.problem && say(entry.problem)),
        children: children && (() => entryNodes(host, folder, children)),
      };
    });
}

function entryItem(host: HostConnection, folder: FolderName, entry: FolderEntry): TreeItem {
  const resourceUri = memoryUri(host, folder, entry.file);
  const item = { label: posix.basename(shownFile(entry)), description: describeRole(entry.role).label };
  if (entry.problem) return { ...item, description: t('not read'), iconPath: new ThemeIcon('warning') };
  if (entry.children) return { ...item, resourceUri };
  return {
    ...item,
    resourceUri,
    command: { command: 'vscode.open', title: t('Open'), arguments: [resourceUri] },
  };
}
