import { hasWriterLock } from '../codex/thread-mode.ts';
import type { ThreadRow } from '../codex/thread-rows.ts';
import type { Host } from '../core/host.ts';
import { Failure } from '../protocol/failure.ts';
import type { Thread, ThreadList } from '../protocol/threads.ts';
import { Survey } from './survey.ts';
import { under } from './under.ts';

export function listThreads(host: Host, cwd: string, { all = false } = {}): ThreadList {
  return new Survey(host, cwd).list(all ? () => true : under(cwd));
}

export function currentThread(host: Host, cwd: string, pinned: string | undefined): Thread | null {
  const survey = new Survey(host, cwd);
  const isHere = under(cwd);
  const row =
    (pinned === undefined ? undefined : survey.table.byId.get(pinned)) ??
    survey.table.rows.find(
      (candidate) => candidate.interactive && !candidate.archived && isHere(candidate.cwd),
    );
  return row ? survey.describe(row) : null;
}

/** Also finds a thread that some Codex has opened and that has no message yet. */
export function findThread(host: Host, cwd: string, threadId: string): Thread {
  return find(host, new Survey(host, cwd), threadId);
}

export function findThreads(host: Host, cwd: string, threadIds: readonly string[]): Thread[] {
  const survey = new Survey(host, cwd);
  return threadIds.map((id) => find(host, survey, id));
}

function find(host: Host, survey: Survey, threadId: string): Thread {
  const id = threadId.trim().toLowerCase();
  const row = survey.table.byId.get(id);
  if (row) return survey.describe(row);
  if (hasWriterLock(host, id)) return survey.describe(unstartedRow(id, survey));
  throw new Failure({ code: 'thread-not-found', threadId });
}

function unstartedRow(id: string, { clock, settings }: Survey): ThreadRow {
  return {
    id,
    cwd: '',
    title: '',
    provider: '',
    rolloutPath: '',
    mode: settings.values.generate_memories ? 'enabled' : 'disabled',
    createdAt: clock.now,
    updatedAt: clock.now,
    archived: false,
    interactive: true,
    empty: true,
  };
}
