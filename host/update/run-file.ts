import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import type { Host } from '../core/host.ts';
import { isRunning } from '../core/process.ts';
import { readStart } from '../core/read-start.ts';
import { createJournalFolder, journalFolder } from '../journal/folder.ts';
import type { Message } from '../protocol/messages.ts';

/** What a worker is asked to do. */
export interface UpdateJob {
  cwd: string;
  all: boolean;
  deadline: number;
}

export interface Outcome {
  /** Marks the jobs of Codex's run; null if none was started. */
  runId: string | null;
  problems: Message[];
  blockers: Message[];
}

/** The latest update, as its worker tells any host that asks. It holds no text of a thread or memory. */
export interface Run extends UpdateJob {
  pid: number | undefined;
  progress: Message;
  outcome?: Outcome;
  /** Why there is no outcome. */
  failure?: Message;
}

/** How long past its deadline a worker may take to stop Codex. */
export const graceMs = 30_000;

const fileName = 'update.json';
const mostBytes = 2 ** 20;

export function readRun(host: Host): Run | undefined {
  const text = readStart(join(journalFolder(host), fileName), mostBytes)?.toString();
  try {
    return text === undefined ? undefined : (JSON.parse(text) as Run);
  } catch {
    // The next update replaces it.
    return undefined;
  }
}

export function writeRun(host: Host, run: Run): void {
  writeFileAtomic.sync(join(createJournalFolder(host), fileName), JSON.stringify(run), { fsync: false });
}

export function isUnderWay(run: Run | undefined): boolean {
  return (
    !!run?.pid && !run.outcome && !run.failure && Date.now() < run.deadline + graceMs && isRunning(run.pid)
  );
}
