import { statSync } from 'node:fs';
import { join } from 'node:path';
import { identityOf, unlessUnreadable } from '../core/files.ts';
import { type Host, perHost } from '../core/host.ts';
import { codexDatabase } from './databases.ts';
import { rolloutLines } from './rollout-lines.ts';
import type { Stores } from './stores.ts';
import type { ThreadRow } from './thread-rows.ts';

const forkParents = perHost(() => new Map<string, string | null>());
const turnsInLog = perHost(() => new Map<string, { identity: string; offset: number; turns: number }>());

/** Inside a JSON string these quotes would be escaped, so no text of the thread's can pass for either. */
const forkMark = '"forked_from_id"';
const userMessageMark = '"payload":{"type":"user_message"';
const longestFirstLine = 64 * 2 ** 20;

/** The thread that this one was forked from; null if none, and undefined while its log can't be read. */
export function forkParentOf(host: Host, row: ThreadRow): string | null | undefined {
  const known = forkParents(host);
  if (known.has(row.id)) return known.get(row.id);
  return unlessUnreadable(() => {
    for (const [line] of rolloutLines(row.rolloutPath, { start: 0, end: longestFirstLine })) {
      known.set(row.id, line.includes(forkMark) ? parentIn(line) : null);
      break;
    }
    return known.get(row.id);
  });
}

/** The user's own messages in a thread, which it may stop counting at `enough`; undefined if they can't be counted. */
export function turnsOf(host: Host, stores: Stores, row: ThreadRow, enough: number): number | undefined {
  const paginated = codexDatabase(host, join(stores.sqliteHome, 'thread_history_1.sqlite'), {
    follow: false,
  }).read((database) =>
    database.get<{ turns: number }>(
      "select count(*) as turns from thread_items where thread_id = ? and item_type = 'userMessage'",
      row.id,
    ),
  );
  // A thread with a preview has a message, so finding none means that they are kept in a way we don't know.
  return paginated?.turns || unlessUnreadable(() => legacyTurnsOf(host, row, enough)) || undefined;
}

function parentIn(firstLine: Buffer): string | null {
  const { payload } = JSON.parse(firstLine.toString()) as { payload: { forked_from_id?: string } };
  return payload.forked_from_id ?? null;
}

/** It reads on from where it stopped, and no further than it must. */
function legacyTurnsOf(host: Host, row: ThreadRow, enough: number): number {
  const stats = statSync(row.rolloutPath);
  const identity = identityOf(stats);
  const known = turnsInLog(host).get(row.id);
  const count =
    known?.identity === identity && known.offset <= stats.size ? known : { identity, offset: 0, turns: 0 };
  turnsInLog(host).set(row.id, count);
  if (count.turns >= enough || count.offset === stats.size) return count.turns;
  for (const [line, end] of rolloutLines(row.rolloutPath, { start: count.offset, end: stats.size })) {
    count.offset = end;
    if (line.includes(userMessageMark) && ++count.turns >= enough) break;
  }
  return count.turns;
}
