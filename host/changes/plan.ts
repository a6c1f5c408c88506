import type { Contribution } from '../codex/thread-mode.ts';
import type { Tombstone } from '../journal/tombstones.ts';
import type { ChangeKind } from '../protocol/changes.ts';
import type { StoreVersion } from '../protocol/core.ts';
import type { Message } from '../protocol/messages.ts';

/** What a file is to hold; `null` deletes it. */
export interface Edit {
  store: StoreVersion;
  file: string;
  bytes: Buffer | null;
}

/** New names of files, by their old ones. */
export type Renames = Record<string, string>;

/** All that a change does beside editing files. Each step may safely be taken twice. */
export interface Effects {
  /** Threads that stop contributing. */
  exclude?: string[];
  /** Threads that go back to how they were. */
  restore?: Contribution[];
  /** Lines to keep out of the store, and of lines to let back in. */
  bury?: Tombstone[];
  lift?: Tombstone[];
  /** The id of the change that this one reverts. */
  undoes?: string;
  /** Stores whose git baseline goes, since it holds what was removed. */
  dropBaselines?: StoreVersion[];
  /** For the history alone, once the change is made. The journal has them only until then. */
  renames?: Renames;
  /** Calls Codex's `memory/reset`. The edits must delete every file, which is what takes the snapshot. */
  resetCodex?: boolean;
}

/** A change, as data. Remember, forget, scrub, reset, import and undo differ only in their plans. */
export interface Plan extends Effects {
  kind: Exclude<ChangeKind, 'codex'>;
  /** On one line, with secrets masked. */
  subject: string;
  edits: Edit[];
  /** What `resetCodex` deletes outside the stores' folders, under names that no file has. It is only journalled. */
  alsoLost?: Edit[];
  notices?: Message[];
  /** Takes out what the journal must not hold, of this change and of all earlier ones. It rules out undo. */
  redact?: (bytes: Buffer) => Buffer;
}
