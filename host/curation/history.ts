import { changeOf, records, revisionOf } from '../changes/record.ts';
import type { Host } from '../core/host.ts';
import { type EditRow, editRow, stateOf } from '../journal/history.ts';
import { journal } from '../journal/journal.ts';
import type { Change, ChangedText } from '../protocol/changes.ts';
import { Failure } from '../protocol/failure.ts';
import { knownSecrets } from '../secrets/known.ts';
import { observer } from './observe.ts';

/** Our changes and those of Codex's that a host saw, newest first. */
export function history(host: Host): Change[] {
  const saved = records(host);
  const unsaved = observer(host).unsaved.filter(({ record }) => !saved.some(({ id }) => id === record.id));
  const changes = [...saved, ...unsaved.map(({ record }) => record)].map(changeOf);
  if (changes.every(({ subject }) => !subject)) return changes;
  // A label may have given a password away since the change was made.
  const known = knownSecrets(host);
  return changes.map((change) => ({ ...change, subject: known.hide(change.subject) }));
}

export function changedTexts(host: Host, id: string): { change: Change; texts: ChangedText[] } {
  const change = history(host).find((other) => other.id === id);
  if (!change) throw new Failure({ code: 'change-not-found', id });
  const known = knownSecrets(host);
  return { change, texts: change.edits.map((edit) => changedText(host, id, edit, known)) };
}

export function changedText(
  host: Host,
  id: string,
  { store, file }: Pick<EditRow, 'store' | 'file'>,
  known = knownSecrets(host),
): ChangedText {
  const state = journal(host).read((database) => stateOf(database, id));
  if (state === 'erased') throw new Failure({ code: 'copy-erased', id });
  const edit = state && journal(host).read((database) => editRow(database, id, store, file));
  const revision = edit
    ? revisionOf(host, edit)
    : observer(host)
        .unsaved.find((sighting) => sighting.record.id === id)
        ?.revisions.find((other) => other.store === store && other.file === file);
  if (!revision) throw new Failure({ code: 'change-not-found', id });
  return {
    before: known.mask(revision.before?.toString() ?? ''),
    after: known.mask(revision.after?.toString() ?? ''),
  };
}
