import { posix } from 'node:path';
import { roleOf } from '../codex/file-roles.ts';
import type { Host } from '../core/host.ts';
import type { EditRow } from '../journal/history.ts';
import { Failure } from '../protocol/failure.ts';
import type { Edit, Plan } from './plan.ts';
import { type ChangeRecord, isEmpty, keyOf, records, revisionOf } from './record.ts';
import { replay } from './replay.ts';
import { type StoreView, viewFor } from './store-view.ts';
import { overfills } from './summary.ts';

/** The change with that id, or else our latest that still stands. Throws why it cannot be undone. */
export function undoableRecord(host: Host, id: string | undefined): ChangeRecord {
  const all = records(host);
  const record = id === undefined ? all.find(stands) : all.find((other) => other.id === id);
  if (!record)
    throw new Failure(id === undefined ? { code: 'nothing-to-undo' } : { code: 'change-not-found', id });
  if (record.state !== 'undoable' && record.state !== 'pending') {
    throw new Failure({ code: 'cannot-undo', id: record.id, kind: record.kind, state: record.state });
  }
  // Undoing would delete a file that a later change relies on, and bring back what that one removed from it.
  const created = new Set(record.edits.filter((edit) => edit.before === null && isOurs(edit)).map(placeOf));
  const dependent = standingAfter(all, record).find(({ edits }) =>
    edits.some((edit) => created.has(placeOf(edit))),
  );
  if (dependent) throw new Failure({ code: 'undo-blocked', id: record.id, later: dependent.id });
  return record;
}

/** All of an undo but its edits. A thread stays excluded while a later change needs it to. */
export function undoEffects(host: Host, record: ChangeRecord): Omit<Plan, 'edits'> {
  const { previous = [], bury = [], lift = [] } = record.effects;
  const held = new Set(standingAfter(records(host), record).flatMap(({ effects }) => effects.exclude ?? []));
  return {
    kind: 'undo',
    subject: record.subject,
    undoes: record.id,
    restore: previous.filter(({ threadId }) => !held.has(threadId)),
    bury: lift,
    lift: bury,
  };
}

/** Reverts a change's own lines, and leaves what Codex has written since. */
export function planUndo(host: Host, views: StoreView[], record: ChangeRecord): Plan {
  const edits: Edit[] = [];
  let summaryFull = false;
  for (const edit of record.edits) {
    const view = viewFor(views, edit.store);
    if (!view) throw new Failure({ code: 'store-not-in-use', version: edit.store });
    if (guidesOtherFiles(view, edit, record)) continue;
    const current = view.read(edit.file);
    const { before, after } = revisionOf(host, edit);
    const untouched = keyOf(current) === edit.after;
    // An erase may have taken lines out of the copy that the file has again, and that must stay.
    const bytes = untouched && keyOf(before) === edit.before ? before : replay(after, before, current);
    if (!untouched && overfills(edit.file, bytes, current)) summaryFull = true;
    else edits.push({ store: edit.store, file: edit.file, bytes });
  }
  return { ...undoEffects(host, record), edits, notices: summaryFull ? [{ code: 'summary-full' }] : [] };
}

function stands(record: ChangeRecord): boolean {
  return record.kind !== 'undo' && record.kind !== 'codex' && record.state !== 'undone' && !isEmpty(record);
}

function standingAfter(all: ChangeRecord[], { id }: ChangeRecord): ChangeRecord[] {
  return all
    .slice(
      0,
      all.findIndex((record) => record.id === id),
    )
    .filter(stands);
}

function placeOf({ store, file }: EditRow): string {
  return `${store}/${file}`;
}

function isOurs({ file }: EditRow): boolean {
  return roleOf(file) === 'note' || roleOf(file) === 'resource';
}

/** An extension's instructions came with its first resource, and stay until its last has gone. */
function guidesOtherFiles(view: StoreView, edit: EditRow, { edits }: ChangeRecord): boolean {
  if (edit.before !== null || roleOf(edit.file) !== 'instructions') return false;
  const own = new Set(edits.filter(({ store }) => store === view.version).map(({ file }) => file));
  return view.files.some(({ file }) => file.startsWith(`${posix.dirname(edit.file)}/`) && !own.has(file));
}
