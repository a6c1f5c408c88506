import type { StoreVersion } from './core.ts';
import type { FileRole } from './folder.ts';

/** `fact` is what Codex remembers; the rest is its bookkeeping, such as `scope:` or a task's sources. */
export type Role = 'fact' | 'source' | 'keywords' | 'field';

/** Where an entry came from, if not from a thread. */
export type Mark = 'note' | 'chronicle' | 'skill';

/** One bullet, paragraph or code block. Secrets in it are masked. */
export interface Entry {
  /** Stays the same while the entry's file, headings and own text do. */
  id: string;
  store: StoreVersion;
  file: string;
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

export const memoriesRequests = {};
