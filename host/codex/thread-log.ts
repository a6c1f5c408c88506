import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { stampOf, statOf } from '../core/files.ts';
import { type Host, perHost } from '../core/host.ts';
import { turnLimits } from '../protocol/rules.ts';
import { codexDatabase } from './databases.ts';
import type { Stores } from './stores.ts';
import type { ThreadRow } from './thread-rows.ts';

const forkParents = perHost(() => new Map<string, string | null>());
const turnsInLog = perHost(() => new Map<string, { stamp: string; turns: number }>());

/** The thread that this one was forked from; null if none, and undefined while its log can't be read. */
export async function forkParentOf(host: Host, row: ThreadRow): Promise<string | null | undefined> {
  const known = forkParents(host);
  if (known.has(row.id)) return known.get(row.id);
  return readLog(row.rolloutPath, async (lines) => {
    for await (const line of lines) {
      const { payload } = JSON.parse(line) as { payload: { forked_from_id?: string } };
      known.set(row.id, payload.forked_from_id ?? null);
      break;
    }
    return known.get(row.id);
  });
}

/** The user's own messages in a thread, as far as a rule can ask; undefined if they can't be counted. */
export async function turnsOf(host: Host, stores: Stores, row: ThreadRow): Promise<number | undefined> {
  const paginated = codexDatabase(host, join(stores.sqliteHome, 'thread_history_1.sqlite')).read((database) =>
    database.get<{ turns: number }>(
      "select count(*) as turns from thread_items where thread_id = ? and item_type = 'userMessage'",
      row.id,
    ),
  );
  // A thread with a preview has a message, so finding none means that they are kept in a way we don't know.
  return paginated?.turns || (await legacyTurnsOf(host, row)) || undefined;
}

async function legacyTurnsOf(host: Host, row: ThreadRow): Promise<number | undefined> {
  const stats = statOf(row.rolloutPath);
  if (!stats) return undefined;
  const known = turnsInLog(host).get(row.id);
  if (known && (known.stamp === stampOf(stats) || known.turns >= turnLimits.most)) return known.turns;
  return readLog(row.rolloutPath, async (lines) => {
    let turns = 0;
    for await (const line of lines) {
      // Inside a JSON string these quotes would be escaped, so only a record of that type matches.
      if (line.includes('"payload":{"type":"user_message"') && ++turns >= turnLimits.most) break;
    }
    turnsInLog(host).set(row.id, { stamp: stampOf(stats), turns });
    return turns;
  });
}

/** A log that is missing, half written or of another format gives `undefined`. */
async function readLog<T>(
  path: string,
  read: (lines: AsyncIterable<string>) => Promise<T>,
): Promise<T | undefined> {
  const file = await open(path).catch(() => undefined);
  return (
    file &&
    read(file.readLines())
      .catch(() => undefined)
      .finally(() => file.close())
  );
}
