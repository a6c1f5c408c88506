import { type Host, perHost } from '../core/host.ts';
import { Memo } from '../core/memo.ts';
import type { Database } from '../core/sqlite.ts';
import { codexDatabase } from './databases.ts';
import { type Stores, storesOf } from './stores.ts';

/** A row of Codex's `threads`. The object is the same for as long as its part of the table is. */
export interface ThreadRow {
  id: string;
  cwd: string;
  /** The start of its name, else of Codex's title for it. Not masked. */
  title: string;
  provider: string;
  rolloutPath: string;
  /** `enabled`, `disabled` or `polluted`. */
  mode: string;
  createdAt: number;
  updatedAt: number;
  archived: boolean;
  interactive: boolean;
  empty: boolean;
}

export interface ThreadRows {
  /** Newest first, without subagents'. */
  rows: readonly ThreadRow[];
  byId: ReadonlyMap<string, ThreadRow>;
  /** Tells this database from a rebuilt one; undefined while there is none. */
  database: string | undefined;
}

interface Page {
  signature: Uint8Array;
  rows: ThreadRow[];
}

type Fields = [
  id: string,
  cwd: string,
  title: string,
  provider: string,
  rolloutPath: string,
  mode: string,
  createdAt: number,
  updatedAt: number,
  archived: number,
  source: string,
  empty: number,
];

const pageSize = 32;
/** Far more than is shown, so that a secret which starts in the shown part can be recognised. */
const titleLength = 3000;
const interactiveSources = new Set(['cli', 'vscode']);

const title = "coalesce(nullif(name, ''), nullif(title, ''), preview)";

/**
 * Nothing in the table tells which rows changed: a new mode or name leaves `updated_at` alone. So SQLite
 * prints what can change, one text to a page of rows, and only the pages whose text differs are read again. It is
 * compared as bytes, and a preview by its length, since a first message may be a long paste.
 */
const signaturesQuery = `
  with recursive pages (first) as (
    select 0 union all
    select first + ${pageSize} from pages where first + ${pageSize} <= (select max(rowid) from threads)
  )
  select (
    select cast(coalesce(group_concat(concat_ws(' ', updated_at_ms, memory_mode, archived, octet_length(preview),
      source, model_provider, cwd, octet_length(rollout_path), substr(${title}, 1, 200))), 'none') as blob)
    from threads where rowid >= first and rowid < first + ${pageSize}
  ) as signature from pages`;

/** One JSON text crosses from SQLite to JavaScript much faster than its values would. */
const pageQuery = `
  select json_group_array(json_array(
    id, cwd, substr(${title}, 1, ${titleLength}), model_provider, rollout_path, memory_mode, created_at_ms,
    updated_at_ms, archived, source, preview = ''
  )) as json
  from threads
  where rowid >= ? and rowid < ? and thread_source is not 'subagent' and source not like '{"subagent"%'`;

const cache = perHost(() => new Memo<ThreadRows & { pages: Page[] }>());

export function threadRows(host: Host, stores: Stores = storesOf(host, host.cwd)): ThreadRows {
  const file = codexDatabase(host, stores.stateDatabase);
  return cache(host).get(`${file.path}:${file.version()}`, (previous) => {
    const pages = file.read((database) => readPages(database, previous?.pages ?? [])) ?? [];
    return Object.assign(indexed(pages), { pages, database: file.identity() });
  });
}

function readPages(database: Database, known: Page[]): Page[] {
  database.exec('begin');
  try {
    return database.all<Pick<Page, 'signature'>>(signaturesQuery).map(({ signature }, index) => {
      const page = known[index];
      const isSame = page && Buffer.compare(page.signature, signature) === 0;
      return isSame ? page : { signature, rows: readPage(database, index * pageSize) };
    });
  } finally {
    database.exec('commit');
  }
}

function readPage(database: Database, first: number): ThreadRow[] {
  const page = database.get<{ json: string }>(pageQuery, first, first + pageSize);
  return (JSON.parse(page?.json ?? '[]') as Fields[]).map(rowOf);
}

function rowOf(fields: Fields): ThreadRow {
  const [id, cwd, title, provider, rolloutPath, mode, createdAt, updatedAt, archived, source, empty] = fields;
  return {
    id,
    // On Windows, Codex stores some paths in their verbatim form.
    cwd: cwd.replace(/^\\\\\?\\UNC\\/, '\\\\').replace(/^\\\\\?\\/, ''),
    title,
    provider,
    rolloutPath,
    mode,
    createdAt,
    updatedAt,
    archived: archived !== 0,
    interactive: interactiveSources.has(source),
    empty: empty !== 0,
  };
}

function indexed(pages: Page[]): Pick<ThreadRows, 'rows' | 'byId'> {
  const rows: ThreadRow[] = [];
  for (const page of pages) rows.push(...page.rows);
  rows.sort((a, b) => b.updatedAt - a.updatedAt || (a.id < b.id ? 1 : -1));
  let byId: Map<string, ThreadRow> | undefined;
  return {
    rows,
    // A plain list has no use for it.
    get byId() {
      return (byId ??= new Map(rows.map((row) => [row.id, row])));
    },
  };
}
