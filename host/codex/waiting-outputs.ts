import type { Host } from '../core/host.ts';
import { codexDatabase } from './databases.ts';
import type { StorePaths } from './stores.ts';
import { threadRows } from './thread-rows.ts';

/** What Codex has extracted from a thread and not yet written to its folder, in the form that it will have there. */
export interface WaitingOutput {
  threadId: string;
  recap: string;
  /** Its part of the raw memories; empty in v2. */
  raw: string;
}

interface OutputRow {
  id: string;
  seconds: number;
  summary: string;
  raw: string;
}

const query = `select thread_id as id, source_updated_at as seconds, rollout_summary as summary, raw_memory as raw
  from stage1_outputs where selected_for_phase2 = 0 or selected_for_phase2_source_updated_at < source_updated_at`;

/** These are inputs of a later consolidation although no file shows them. */
export function waitingOutputs(host: Host, store: StorePaths): WaitingOutput[] {
  const rows = codexDatabase(host, store.database).read((database) => database.all<OutputRow>(query)) ?? [];
  const threads = rows.length > 0 ? threadRows(host).byId : undefined;
  return rows.flatMap(({ id, seconds, summary, raw }) => {
    const thread = threads?.get(id);
    if (thread?.mode !== 'enabled') return [];
    const updatedAt = `${new Date(seconds * 1000).toISOString().slice(0, 19)}+00:00`;
    const header = `updated_at: ${updatedAt}\nrollout_path: ${thread.rolloutPath}\ncwd: ${thread.cwd}`;
    return {
      threadId: id,
      recap: `thread_id: ${id}\n${header}\n\n${summary}\n`,
      raw: raw.trim() && `## Thread \`${id}\`\n${header}\n\n${raw}\n`,
    };
  });
}
