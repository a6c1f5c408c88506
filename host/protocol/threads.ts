import * as v from 'valibot';
import type { ListPatch } from './list-patch.ts';
import { read, write } from './request.ts';

/** From the nearest to being remembered to the farthest, which is the order that lists of states use. */
export const threadStates = [
  'remembered',
  'extracted',
  'running',
  'queued',
  'active',
  'failed',
  'nothing-found',
  'expired',
  'excluded',
  'external-context',
  'too-old',
  'archived',
  'not-interactive',
  'empty',
] as const;
export type ThreadState = (typeof threadStates)[number];

export type FailureCause =
  | 'too-long'
  | 'quota'
  | 'capacity'
  | 'sign-in'
  | 'model'
  | 'connection'
  | 'bad-answer'
  | 'log-unreadable'
  | 'unknown';

export interface ExtractionFailure {
  cause: FailureCause;
  /** Codex's own error, masked and shortened. */
  detail: string;
  /** Codex tries no more, unless the thread changes. */
  final: boolean;
}

/**
 * Why a thread's Contribute was set: by the user, here or in Codex itself; in bulk, on enabling or on turning
 * Generate off; by a forget or a reset; by a rule; or because it is a fork of an excluded thread.
 */
export type ChoiceOrigin = 'user' | 'from-now' | 'generate-off' | 'change' | 'rule' | 'fork';

/** Whether an exclusion of this origin ends when its reason does. */
export function liftsItself(origin: ChoiceOrigin | undefined): boolean {
  return origin === 'rule' || origin === 'fork';
}

/** A list holds thousands of these, so whatever does not apply is left out. */
export interface Thread {
  id: string;
  /** One short line, with secrets masked. */
  title: string;
  cwd: string;
  provider: string;
  updatedAt: number;
  /** What Codex holds now. See `wantsToContribute` for what was chosen. */
  contributes: boolean;
  state: ThreadState;
  /** When the idle wait ends or a failed job is retried. */
  eligibleAt: number | null;
  /** From 1, if Codex would extract it now. A remembered thread that went on queues again. */
  queuePosition?: number;
  /** Beside `queuePosition`: how many Codex takes with each message; 0 while memories are off. */
  perTurn?: number;
  /** When the running extraction began. */
  startedAt?: number;
  failure?: ExtractionFailure;
  /**
   * Its recap waits to enter the memories or, if it no longer contributes, to leave them.
   * This is the earliest time of that consolidation; 0 if it may run at once.
   */
  consolidationAt?: number;
  /** Who excluded it, if it was done from here. */
  excludedBy?: ChoiceOrigin;
  /** The stored Use choice. */
  use?: boolean;
  /** On a thread with stored choices: those that are not in force yet. */
  pending?: ('contribute' | 'use')[];
}

export interface ThreadList {
  /** Newest first, without subagents'. */
  threads: Thread[];
  /** When time alone next changes a state. */
  staleAt: number | null;
}

export interface ThreadListChanges extends Pick<ThreadList, 'staleAt'> {
  /** To give as `since` next time. */
  version: string;
  patch: ListPatch<Thread>;
}

/** The Contribute that was chosen, whether or not Codex has taken it yet. */
export function wantsToContribute(thread: Thread): boolean {
  return thread.pending?.includes('contribute') ? !thread.contributes : thread.contributes;
}

export const threadsRequests = {
  /** Those under `cwd`, or all. */
  'memories/threads': read({ all: v.optional(v.boolean()) }).returns<ThreadList>(),
  /** All threads, as a patch to the answer that had the version `since`. If that wasn't the last one, it keeps nothing. */
  'memories/threadChanges': read({ since: v.optional(v.string()) }).returns<ThreadListChanges>(),
  /** The pinned thread if it exists, else the latest interactive, unarchived one under `cwd`. */
  'memories/currentThread': read({ pinned: v.optional(v.string()) }).returns<{ thread: Thread | null }>(),
  'memories/contribute': write({ threadId: v.string(), contributes: v.boolean() }, { steers: true }).returns<{
    thread: Thread;
  }>(),
  'memories/contributeMany': write(
    { threadIds: v.array(v.string()), contributes: v.boolean() },
    { steers: true },
  ).returns<{ threads: Thread[] }>(),
  /** How many threads, in all projects, Codex would still extract with Generate off. */
  'memories/waitingThreads': read({}).returns<{ count: number }>(),
  'memories/excludeWaiting': write({}, { steers: true }).returns<{ threads: Thread[] }>(),
};
