import type { Contribution } from '../codex/thread-mode.ts';
import type { Host } from '../core/host.ts';
import { contentOf, hashOf, keepContent } from '../journal/contents.ts';
import { addChange, type ChangeRow, changeRows, type EditRow, editRows } from '../journal/history.ts';
import { journal } from '../journal/journal.ts';
import type { Change } from '../protocol/changes.ts';
import type { StoreVersion } from '../protocol/core.ts';
import type { Effects } from './plan.ts';
import type { Redactions } from './redactions.ts';

/** A change as the journal has it. */
export interface ChangeRecord extends Omit<ChangeRow, 'effects'> {
  effects: Effects & {
    /** How the threads in `exclude` were before. */
    previous?: Contribution[];
    redactions?: Redactions;
    newMemories?: number;
  };
  edits: EditRow[];
}

/** A file on both sides of a change. */
export interface Revision {
  store: StoreVersion;
  file: string;
  before: Buffer | null;
  after: Buffer | null;
}

export function keyOf(bytes: Buffer | null): string | null {
  return bytes && hashOf(bytes);
}

export function editRowOf({ store, file, before, after }: Revision): EditRow {
  return { store, file, before: keyOf(before), after: keyOf(after) };
}

/** `revisions` are those of `record.edits`, in their order. */
export function saveRecord(
  host: Host,
  record: ChangeRecord,
  revisions: Revision[],
  redact = (bytes: Buffer): Buffer => bytes,
): void {
  journal(host).write((database) => {
    addChange(database, { ...record, effects: JSON.stringify(record.effects) }, record.edits);
    for (const [index, revision] of revisions.entries()) {
      for (const side of ['before', 'after'] as const) {
        const [key, bytes] = [record.edits[index]?.[side], revision[side]];
        if (key && bytes) keepContent(database, key, redact(bytes));
      }
    }
  });
}

/** Newest first. */
export function records(host: Host): ChangeRecord[] {
  const found = journal(host).read((database) =>
    changeRows(database).map((row) => ({
      ...row,
      effects: JSON.parse(row.effects) as ChangeRecord['effects'],
      edits: editRows(database, row.id),
    })),
  );
  return found ?? [];
}

export function revisionOf(host: Host, { store, file, before, after }: EditRow): Revision {
  const read = (key: string | null): Buffer | null => journal(host).read((db) => contentOf(db, key)) ?? null;
  return { store, file, before: read(before), after: read(after) };
}

/** The state that a change has once it is made. */
export function settledState(record: ChangeRecord): Change['state'] {
  return ['scrub', 'undo', 'codex'].includes(record.kind) || isEmpty(record) ? 'final' : 'undoable';
}

/** It found all as it wanted it, as when a text is remembered a second time. */
export function isEmpty({
  edits,
  effects: { exclude = [], bury = [], lift = [], resetCodex },
}: ChangeRecord): boolean {
  return !resetCodex && [edits, exclude, bury, lift].every(({ length }) => length === 0);
}

export function changeOf(record: ChangeRecord): Change {
  const { id, kind, at, subject, effects, edits } = record;
  const state = record.state === 'pending' ? settledState(record) : record.state;
  return {
    id,
    kind,
    at,
    subject,
    files: [...new Set(edits.map((edit) => edit.file))],
    edits: edits.map(({ store, file, before, after }) => ({
      store,
      file,
      action: before === null ? 'added' : after === null ? 'deleted' : 'edited',
    })),
    threads: effects.exclude ?? [],
    state,
    erasable: state === 'undoable' && ['forget', 'forget-again', 'correct', 'reset'].includes(kind),
    newMemories: effects.newMemories ?? 0,
  };
}
