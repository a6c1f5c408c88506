import * as v from 'valibot';
import { type StoreVersion, storeVersions } from './core.ts';
import type { NamesFile } from './file-names.ts';
import { type FileRole, type FolderName, folderNames } from './folder.ts';
import type { Message } from './messages.ts';
import { read } from './request.ts';

/** `fact` is what Codex remembers; the rest is its bookkeeping, such as `scope:` or a task's sources. */
export type Role = 'fact' | 'source' | 'keywords' | 'field';

/** Where an entry came from, if not from a thread. */
export type Mark = 'note' | 'chronicle' | 'skill';

/** One bullet, paragraph or code block. Secrets in it are masked. */
export interface Entry extends NamesFile {
  /** Stays the same while the entry's file, headings and own text do. */
  id: string;
  store: StoreVersion;
  kind: FileRole;
  line: number;
  text: string;
  role: Role;
  /** The nearest heading or label; empty above the first. */
  section: string;
  /** The task group in `MEMORY.md`. */
  group?: string;
  /** The entry that this one is nested in. */
  parent?: string;
  /** A folder, or Codex's own words where it names none. */
  project?: string;
  threadIds: string[];
  /** The files of the store that it cites, there or not. */
  evidence: string[];
  /** The same, masked, if that differs. */
  shownEvidence?: string[];
  marks: Mark[];
  /** When its newest source was written. */
  updatedAt?: number;
  /** Its place among the entries of its file that have the same text. */
  repeat?: { index: number; of: number };
  /** A secret was masked in it. */
  secret?: true;
  /** It is in a file that no consolidation has taken in yet. */
  waiting?: true;
}

/** A thread that memories came from. */
export interface SourceThread {
  id: string;
  /** Missing once both the thread and its recap are gone. */
  title?: string;
  /** Its recap in the store. */
  recap?: string;
  updatedAt?: number;
  /** How many replies cited it; missing where Codex's database doesn't tell. */
  uses?: number;
  lastUsedAt?: number;
}

export interface Listing {
  /** In the order of their files and lines. */
  memories: Entry[];
  /** The threads that they name. */
  threads: SourceThread[];
  /** The evidence that they cite and the store lacks. */
  missing: string[];
  problems: Message[];
}

/** How a project stands to the folder that was asked about. Codex's free words are `unknown`. */
export type Relation = 'this' | 'other' | 'unknown';

export interface ProjectOutline {
  /** Null stands for what belongs to no project. */
  project: string | null;
  name: string;
  relation: Relation;
  /** Facts in the summary and `MEMORY.md`. */
  facts: number;
  recaps: number;
}

export interface FileOutline extends NamesFile {
  folder: FolderName;
  kind: FileRole;
  title: string;
  updatedAt: number;
  threadId?: string;
  waiting?: true;
}

export interface StoreOutline {
  store: StoreVersion;
  projects: ProjectOutline[];
  /** Notes, skills, Chronicle, resources and the user's own files; newest first. */
  files: FileOutline[];
  /** Set while recaps wait for a consolidation. */
  unconsolidated?: Message;
  problems: Message[];
}

/** A run of the summary's lines that is about one project, or about none. */
export interface GivenPart {
  project?: string;
  relation?: Relation;
  /** Its size in the file, and how much of that outlasts the cut. */
  bytes: number;
  givenBytes: number;
  /** Its lines in `Given.text`; missing if all of it is cut. */
  lines?: { first: number; last: number };
}

/** The summary as a new thread gets it. */
export interface Given {
  store: StoreVersion;
  /** Exact, but for masked secrets. It is empty if `withheld`; the sizes then tell what a switch holds back. */
  text: string;
  /** The summary's size before the cut. */
  bytes: number;
  limit: number;
  /** What Codex leaves out, and the line of `text` where it does. */
  cut: { bytes: number; line: number } | null;
  parts: GivenPart[];
  secrets: number;
  /** Why a new thread gets nothing. */
  withheld: Message | null;
}

export interface Hit extends NamesFile {
  folder: FolderName;
  line: number;
  /** The line, masked; of a very long one, the part around the match. */
  text: string;
  /** About where in `text` the match is. */
  at: number;
}

export interface SearchResult {
  /** Matching lines, of which `hits` may be the first page. */
  total: number;
  hits: Hit[];
  /** Files that could not be searched. */
  problems: Message[];
}

/** Words in a memory file that lead to another. Columns count UTF-16 units from 0, after a BOM. */
export interface Link {
  line: number;
  column: number;
  length: number;
  /** A file of the same store; a thread's id leads to its recap. */
  file?: string;
  threadId?: string;
}

/** The active store if left out. */
const store = v.optional(v.picklist(storeVersions));

export const memoriesRequests = {
  /** One file, or the store. Without `all`, inputs that `MEMORY.md` already sums up are left out. */
  'memories/list': read(
    {
      store,
      file: v.optional(v.string()),
      all: v.optional(v.boolean()),
    },
    { listsFiles: true },
  ).returns<Listing & { notices: Message[] }>(),
  /** The active store, then the other if it holds anything. */
  'memories/outline': read({}, { listsFiles: true }).returns<{ stores: StoreOutline[] }>(),
  /** A project's entries in the summary and `MEMORY.md`, and its recaps, newest first. */
  'memories/project': read({ store, project: v.nullable(v.string()) }, { listsFiles: true }).returns<
    Listing & { recaps: FileOutline[] }
  >(),
  'memories/entry': read({ id: v.string() }, { listsFiles: true }).returns<{ entry: Entry }>(),
  'memories/recap': read({ threadId: v.string() }).returns<{
    recap: Pick<Entry, 'store' | 'file' | 'project'> | null;
  }>(),
  'memories/given': read({}).returns<Given>(),
  'memories/search': read(
    {
      query: v.pipe(v.string(), v.maxLength(10_000)),
      store,
      /** Both stores, and Chronicle's folder in older homes. */
      everywhere: v.optional(v.boolean()),
      /** A line matches if it holds each word of the query, in any order. */
      words: v.optional(v.boolean()),
      limit: v.optional(v.pipe(v.number(), v.integer(), v.minValue(0)), 50),
    },
    { listsFiles: true },
  ).returns<SearchResult>(),
  'memories/links': read({ folder: v.picklist(folderNames), file: v.string() }).returns<{
    links: Link[];
  }>(),
};
