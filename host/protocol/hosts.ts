import * as v from 'valibot';
import type { Message } from './messages.ts';
import { read } from './request.ts';

/** Both ends of a configured host's link send this notification. Neither expects an answer. */
export const heartbeat = { method: 'memories/heartbeat', everyMs: 2000 } as const;

/** Tells the host that a write's outcome arrived, so that its receipt can go. */
export const receiptRead = 'memories/receiptRead';

/** Beside a write's parameters, it makes the host keep the outcome for `memories/readBack`. */
export const receiptParams = v.object({ receipt: v.pipe(v.string(), v.uuid()) });

export type Outcome =
  | { kind: 'done'; result: unknown }
  | { kind: 'failed'; reason: Message }
  /** It never began, and now it never will. */
  | { kind: 'not-done' }
  /** The process that was making it died. */
  | { kind: 'interrupted' };

/** What to run on a host. No shell reads any of it. */
export interface Program {
  argv: readonly string[];
  /** Added to the host's own. */
  env?: Record<string, string>;
  cwd?: string;
}

export interface Project {
  path: string;
  threads: number;
  updatedAt: number;
}

export const hostsRequests = {
  /** The folders that have threads and still exist, the most recently used first. */
  'memories/projects': read({}).returns<{ projects: Project[] }>(),
  /** The absolute form of a folder that the user typed. */
  'memories/findProject': read({ path: v.string() }).returns<{ path: string }>(),
  /** Waits until the write with that receipt has ended, in whichever process it runs. It is safe to repeat. */
  'memories/readBack': read(receiptParams.entries).returns<Outcome>(),
  /** A command line that runs the program once, from a second session on this machine. */
  'memories/stageProgram': read({
    argv: v.pipe(v.array(v.string()), v.nonEmpty()),
    env: v.optional(v.record(v.string(), v.string())),
  }).returns<{ argv: string[] }>(),
};
