import * as v from 'valibot';
import type { StoreVersion } from './core.ts';
import type { NamesFile } from './file-names.ts';
import type { Program } from './hosts.ts';
import { read, write } from './request.ts';
import type { Thread } from './threads.ts';

/** A thread's Use as it really is, beside the stored choice in `thread`. */
export interface UseReport {
  thread: Thread;
  /** What a toggle starts from: the choice, else whether it has the summary or would get it. */
  uses: boolean;
  /** Whether its next message carries the summary along. Null when its log can't tell. */
  holdsSummary: boolean | null;
  /** Whether a Codex has it loaded and, if so, whether that one was started with the stored choice. */
  open: 'no' | 'with-choice' | 'elsewhere';
}

export interface GivenSummary {
  at: number | null;
  /** Masked. */
  text: string;
}

export interface CitedPassage extends NamesFile {
  /** A store's file, or else the model's words, masked. Codex checks neither the file nor the lines. */
  file: string;
  lineStart: number;
  lineEnd: number;
  note: string;
  times: number;
  /** The store that has such a file now. */
  store: StoreVersion | null;
}

/** What a thread's log says of memories. A fork's includes what it took over. */
export interface ThreadMemories {
  thread: Thread;
  holdsSummary: boolean;
  /** Newest first: one for each time that the text changed. */
  summaries: GivenSummary[];
  citations: CitedPassage[];
  /** Those that Codex still has. */
  citedThreads: Thread[];
}

/** A choice that is left out follows the thread's stored one, else the settings. */
const launch = {
  use: v.optional(v.boolean()),
  contributes: v.optional(v.boolean()),
  resume: v.optional(v.string()),
  /** For Codex. */
  args: v.optional(v.array(v.string())),
};
export type LaunchOptions = v.InferOutput<v.ObjectSchema<typeof launch, undefined>>;

export interface Launch {
  program: Program;
  resumed: UseReport | null;
}

export const terminalRequests = {
  'memories/useReport': read({ threadId: v.string() }).returns<UseReport>(),
  /** Null removes the stored choice. */
  'memories/use': write(
    { threadId: v.string(), use: v.nullable(v.boolean()) },
    { steers: true },
  ).returns<UseReport>(),
  /** What to run in a terminal on the host. The host stores the choices for each thread that it resumes or opens. */
  'memories/launch': write(launch, { steers: true }).returns<Launch>(),
  'memories/threadMemories': read({ threadId: v.string() }, { listsFiles: true }).returns<ThreadMemories>(),
};
