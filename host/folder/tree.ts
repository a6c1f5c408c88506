import { roleOf } from '../codex/file-roles.ts';
import type { FolderEntry, FolderName } from '../protocol/folder.ts';

type Folder = FolderEntry & { children: FolderEntry[] };
type ListedFile = Pick<FolderEntry, 'file' | 'size' | 'modifiedAt'> & { problem: FolderEntry['problem'] };

export function treeOf(files: readonly ListedFile[], name: FolderName): Folder {
  const prefix = name === 'extensions' ? 'extensions/' : '';
  const folders = new Map<string, Folder>();
  const folderAt = (file: string): Folder => {
    const known = folders.get(file);
    if (known) return known;
    const folder = { file, role: roleOf(`${prefix}${file}/`), size: 0, modifiedAt: 0, children: [] };
    folders.set(file, folder);
    if (file) folderAt(parentOf(file)).children.push(folder);
    return folder;
  };
  for (const { file, size, modifiedAt, problem } of files) {
    folderAt(parentOf(file)).children.push({ file, role: roleOf(prefix + file), size, modifiedAt, problem });
  }
  return folderAt('');
}

export function entryAt(entry: FolderEntry, file: string): FolderEntry | undefined {
  if (entry.file === file) return entry;
  const next = entry.children?.find((child) => `${file}/`.startsWith(`${child.file}/`));
  return next && entryAt(next, file);
}

function parentOf(file: string): string {
  return file.slice(0, Math.max(0, file.lastIndexOf('/')));
}
