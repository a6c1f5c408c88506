import * as v from 'valibot';
import { type StoreVersion, storeVersions } from './core.ts';
import type { NamesFile } from './file-names.ts';
import type { Entry } from './memories.ts';
import type { Message } from './messages.ts';
import { read, write } from './request.ts';

/** `codex` is what Codex itself changed while a host was running; all others are ours. */
export type ChangeKind =
  | 'remember'
  | 'forget'
  | 'forget-again'
  | 'correct'
  | 'scrub'
  | 'reset'
  | 'import'
  | 'undo'
  | 'codex';

export interface ChangedFile extends NamesFile {
  store: StoreVersion;
  action: 'added' | 'edited' | 'deleted';
}

export interface Change {
  id: string;
  kind: ChangeKind;
  at: number;
  /** What it was about, on one line, with secrets masked. Empty when the kind says it all. */
  subject: string;
  /** Each changed path once, relative to its store. */
  files: string[];
  edits: ChangedFile[];
  /** The threads that it excluded from memories. */
  threads: string[];
  /** `erased` means that the user gave up the copy for undo; `final` that there never was a way back. */
  state: 'undoable' | 'undone' | 'erased' | 'final';
  /** The history holds text that it took out of the store, which the user may erase. */
  erasable: boolean;
  /** How many entries Codex added, in a change of its own. */
  newMemories: number;
}

export interface ChangeResult {
  change: Change;
  /** What the user should know beyond "done", such as where the text still is. */
  notices: Message[];
}

/** A passage that Forget offers to remove. */
export interface Candidate extends NamesFile {
  /** Names it to `memories/forget`. It is found again only while its text is unchanged. */
  key: string;
  store: StoreVersion;
  line: number;
  text: string;
  /** How it stands to what the user chose. */
  relation: 'chosen' | 'repeat' | 'source' | 'cited' | 'rewording' | 'similar';
  ticked: boolean;
  /** It is still only in Codex's database, so `file` is where it would be kept. */
  waiting: boolean;
}

export interface ForgetPreview {
  subject: string;
  candidates: Candidate[];
  /** The threads that stop contributing if the ticks stay as they are. */
  threads: string[];
  /** How many of them ran in a subfolder of the project that is to be forgotten. */
  inSubfolders: number;
}

const place = { store: v.picklist(storeVersions), file: v.string() };

const forgetTarget = v.union([
  v.object({ ids: v.pipe(v.array(v.string()), v.minLength(1)) }),
  v.object({ threads: v.pipe(v.array(v.string()), v.minLength(1)) }),
  v.object({ project: v.pipe(v.string(), v.minLength(1)) }),
]);
export type ForgetTarget = v.InferOutput<typeof forgetTarget>;

/**
 * The keys of the candidates that the user ticked and unticked. All others are ticked as a preview would tick them
 * once the lock is ours, since the consolidation that a change waits for rewrites them.
 */
const ticks = v.optional(v.object({ also: v.array(v.string()), keep: v.array(v.string()) }));
export type Ticks = NonNullable<v.InferOutput<typeof ticks>>;

/** How many seconds to wait for a consolidation before `store-busy`. */
export const wait = v.optional(v.pipe(v.number(), v.minValue(0)));

export interface ChangedText {
  before: string;
  after: string;
}

export const changesRequests = {
  'memories/remember': write({ text: v.string(), wait }, { steers: true }).returns<ChangeResult>(),
  /** The entries on some lines of a memory file, for an open editor. */
  'memories/entriesAt': read(
    { ...place, firstLine: v.number(), lastLine: v.number() },
    { listsFiles: true },
  ).returns<{
    entries: Entry[];
  }>(),
  'memories/forgetPreview': read(
    { target: forgetTarget, ticks },
    { listsFiles: true },
  ).returns<ForgetPreview>(),
  'memories/forget': write({ target: forgetTarget, ticks, wait }).returns<ChangeResult>(),
  'memories/correct': write(
    { id: v.string(), text: v.string(), ticks, wait },
    { steers: true },
  ).returns<ChangeResult>(),
  /** Scrubs the secrets on the given lines, or all that are not dismissed. `change` is null if there are none. */
  'memories/scrub': write({
    only: v.optional(v.array(v.object({ ...place, line: v.number() }))),
    wait,
  }).returns<{ change: Change | null; notices: Message[] }>(),
  /** Newest first. */
  'memories/history': read({}, { listsFiles: true }).returns<{ changes: Change[] }>(),
  /** One file before and after a change, with secrets masked. */
  'memories/changedText': read({ id: v.string(), ...place }).returns<ChangedText>(),
  /** The same for all of its files, in the order of `change.edits`. */
  'memories/changedTexts': read({ id: v.string() }, { listsFiles: true }).returns<{
    change: Change;
    texts: ChangedText[];
  }>(),
  /** The change that `memories/undo` would revert, or why it would not. */
  'memories/undoPreview': read({ id: v.optional(v.string()) }, { listsFiles: true }).returns<{
    change: Change;
  }>(),
  'memories/undo': write({ id: v.optional(v.string()), wait }).returns<ChangeResult>(),
  /** Removes what a change took out of the store from the history too, which ends its undo. */
  'memories/eraseCopy': write({ id: v.string() }).returns<ChangeResult>(),
};
