import { statSync } from 'node:fs';
import { join } from 'node:path';
import { stampOf, unlessUnreadable } from '../core/files.ts';
import { type Host, perHost } from '../core/host.ts';
import { turnLimits } from '../protocol/rules.ts';
import { codexDatabase } from './databases.ts';
import { rolloutLines } from './rollout-lines.ts';
import type { Stores } from './stores.ts';
import type { ThreadRow } from './thread-rows.ts';

const forkParents = perHost(() => new Map<string, string | null>());
const turnsInLog = perHost(() => new Map<string, { stamp: string; turns: number }>());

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

/** The user's own messages in a thread, as far as a rule can ask; undefined if they can't be counted. */
export function turnsOf(host: Host, stores: Stores, row: ThreadRow): number | undefined {
  const paginated = codexDatabase(host, join(stores.sqliteHome, 'thread_history_1.sqlite'), {
    follow: false,
  }).read((database) =>
    database.get<{ turns: number }>(
      "select count(*) as turns from thread_items where thread_id = ? and item_type = 'userMessage'",
      row.id,
    ),
  );
  // A thread with a preview has a message, so finding none means that they are kept in a way we don't know.
  return paginated?.turns || unlessUnreadable(() => legacyTurnsOf(host, row)) || undefined;
}

function parentIn(firstLine: Buffer): string | null {
  const { payload } = JSON.parse(firstLine.toString()) as { payload: { forked_from_id?: string } };
  return payload.forked_from_id ?? null;
}

function legacyTurnsOf(host: Host, row: ThreadRow): number {
  const stats = statSync(row.rolloutPath);
  const known = turnsInLog(host).get(row.id);
  if (known && (known.stamp === stampOf(stats) || known.turns >= turnLimits.most)) return known.turns;
  let turns = 0;
  for (const [line] of rolloutLines(row.rolloutPath, { start: 0, end: stats.size })) {
    if (line.includes(userMessageMark) && ++turns >= turnLimits.most) break;
  }
  turnsInLog(host).set(row.id, { stamp: stampOf(stats), turns });
  return turns;
}
