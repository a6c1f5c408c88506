import * as v from 'valibot';
import type { StoreVersion } from './core.ts';
import type { NamesFile } from './file-names.ts';
import type { Message } from './messages.ts';
import { read, write } from './request.ts';

/** A stretch of a memory file. Lines and columns count from 1; `endColumn` is the first past it. */
export interface Place extends NamesFile {
  store: StoreVersion;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

export interface SecretFinding extends Place {
  /** Good until the file changes. It is made from the place, so it gives nothing of the secret away. */
  id: string;
  rule: string;
  /** The words around the secret, with a mask in its stead. */
  masked: string;
}

export interface Scan {
  findings: SecretFinding[];
  /** What the user called false alarms. */
  dismissed: SecretFinding[];
  /** Files that could not be read, and so may hold anything. */
  unread: (NamesFile & { store: StoreVersion; problem: Message })[];
}

/** A home folder or an e-mail address, with the first place that has it. */
export interface Mention extends Place {
  text: string;
  count: number;
}

/** Something beside the memory files that a copy of the Codex home would give away. */
export interface Exposure {
  kind: 'credentials' | 'thread-logs' | 'databases' | 'baseline' | 'journal';
  /** Relative to the Codex home. */
  paths: string[];
}

export interface SharingReview extends Scan {
  homePaths: Mention[];
  emails: Mention[];
  exposures: Exposure[];
}

export const secretsRequests = {
  /** Both stores, the active one first. */
  'memories/secrets': read({}, { listsFiles: true }).returns<Scan>(),
  /** Dismisses the finding's text wherever it stands, now and later, or reports it again. */
  'memories/dismissSecret': write(
    { id: v.string(), dismissed: v.boolean() },
    { listsFiles: true },
  ).returns<Scan>(),
  'memories/reviewSharing': read({}, { listsFiles: true }).returns<SharingReview>(),
};
