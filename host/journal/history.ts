import type { Database } from '../core/sqlite.ts';
import type { Change, ChangeKind } from '../protocol/changes.ts';
import type { StoreVersion } from '../protocol/core.ts';
import { dropUnusedContents, rewriteContents, sizeOfContents } from './contents.ts';

const keptMs = 30 * 24 * 3_600_000;
const keptBytes = 64 * 2 ** 20;

export interface ChangeRow {
  id: string;
  kind: ChangeKind;
  at: number;
  subject: string;
  state: Change['state'] | 'pending';
  effects: string;
}

/** Each side is the key of a kept content, or null for no file. */
export interface EditRow {
  store: StoreVersion;
  file: string;
  before: string | null;
  after: string | null;
}

const columns = 'id, kind, at, subject, state, effects';
/** A change that is still to be finished never expires. */
const isKept = "(at >= ? or state = 'pending')";

/** Does nothing if that id is there, as when several hosts saw the same consolidation. */
export function addChange(database: Database, change: ChangeRow, edits: EditRow[]): void {
  const { id, kind, at, subject, state, effects } = change;
  const insert = `insert or ignore into changes (${columns}) values (?, ?, ?, ?, ?, ?)`;
  if (!database.run(insert, id, kind, at, subject, state, effects).changes) return;
  for (const { store, file, before, after } of edits) {
    database.run('insert into edits values (?, ?, ?, ?, ?)', id, store, file, before, after);
  }
}

/** Newest first. */
export function changeRows(database: Database): ChangeRow[] {
  const query = `select ${columns} from changes where ${isKept} order by seq desc`;
  return database.all<ChangeRow>(query, Date.now() - keptMs);
}

export function editRows(database: Database, id: string): EditRow[] {
  return database.all<EditRow>(
    'select store, file, before, after from edits where change = ? order by rowid',
    id,
  );
}

export function editRow(
  database: Database,
  id: string,
  store: StoreVersion,
  file: string,
): EditRow | undefined {
  const query = 'select store, file, before, after from edits where change = ? and store = ? and file = ?';
  return database.get<EditRow>(query, id, store, file);
}

export function stateOf(database: Database, id: string): ChangeRow['state'] | undefined {
  const query = `select state from changes where id = ? and ${isKept}`;
  return database.get<Pick<ChangeRow, 'state'>>(query, id, Date.now() - keptMs)?.state;
}

export function setState(database: Database, id: string, state: Change['state']): void {
  database.run('update changes set state = ? where id = ?', state, id);
}

export function setEffects(database: Database, id: string, effects: string): void {
  database.run('update changes set effects = ? where id = ?', effects, id);
}

export function dropChange(database: Database, id: string): void {
  database.run('delete from changes where id = ?', id);
  database.run('delete from edits where change = ?', id);
  dropUnusedContents(database);
}

/** Gives up what a change took out of the store. */
export function dropOldContents(database: Database, id: string): void {
  database.run("update edits set before = '' where change = ? and before is not null", id);
  database.run("update changes set state = 'erased', subject = '' where id = ?", id);
  dropUnusedContents(database);
}

/** Passes all the text that history holds through `rewrite`. */
export function rewriteHistory(database: Database, rewrite: (bytes: Buffer) => Buffer): void {
  rewriteContents(database, rewrite);
  for (const { id, subject } of database.all<ChangeRow>('select id, subject from changes')) {
    const rewritten = rewrite(Buffer.from(subject)).toString();
    if (rewritten !== subject) database.run('update changes set subject = ? where id = ?', rewritten, id);
  }
}

export function renameInHistory(database: Database, from: string, to: string): void {
  database.run('update or replace edits set file = ? where file = ?', to, from);
}

export function hasExpiredChanges(database: Database): boolean {
  return database.get('select 1 from changes where at < ?', Date.now() - keptMs) !== undefined;
}

/** Over the size limit Codex's changes go before ours, oldest first. Our newest stays whatever its size. */
export function pruneHistory(database: Database): void {
  if (hasExpiredChanges(database)) {
    database.run("delete from changes where at < ? and state <> 'pending'", Date.now() - keptMs);
    database.run('delete from edits where change not in (select id from changes)');
    dropUnusedContents(database);
  }
  while (sizeOfContents(database) > keptBytes) {
    const oldest = database.get<{ id: string }>(`select id from changes
      where seq is not (select max(seq) from changes where kind <> 'codex') order by kind <> 'codex', seq`);
    if (!oldest) return;
    dropChange(database, oldest.id);
  }
}
