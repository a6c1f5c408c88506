import * as v from 'valibot';
import type { NamesFile } from './file-names.ts';
import type { Message } from './messages.ts';
import { read } from './request.ts';

export type FileRole =
  | 'summary'
  | 'durable'
  | 'recent'
  | 'evidence'
  | 'skill'
  | 'note'
  | 'chronicle'
  | 'resource'
  | 'instructions'
  | 'leftover'
  | 'unloaded';

/** The two stores, and `memories_extensions/`, where older homes keep Chronicle. */
export const folderNames = ['v1', 'v2', 'extensions'] as const;
export type FolderName = (typeof folderNames)[number];

export interface FolderEntry extends NamesFile {
  role: FileRole;
  size: number;
  modifiedAt: number;
  /** Why it can't be opened. */
  problem?: Message;
  /** Only a folder has them. */
  children?: FolderEntry[];
}

export interface MemoryFolder {
  name: FolderName;
  root: string;
  active: boolean;
  children: FolderEntry[];
}

const location = { folder: v.picklist(folderNames), file: v.string() };

export const folderRequests = {
  /** The active store, then each other folder that holds a file. */
  'memories/folders': read({}, { listsFiles: true }).returns<{ folders: MemoryFolder[] }>(),
  'memories/stat': read(location).returns<FolderEntry>(),
  'memories/readFile': read(location).returns<{ base64: string }>(),
};
