import { existsSync } from 'node:fs';
import { underWayPath } from '../changes/interrupted.ts';
import {
  type ChangeRecord,
  editRowOf,
  type Revision,
  records,
  revisionOf,
  saveRecord,
} from '../changes/record.ts';
import { changeableStores, type StoreView, viewStores } from '../changes/store-view.ts';
import { isConsolidating } from '../codex/consolidating.ts';
import type { StoreFile } from '../codex/store-files.ts';
import { type Host, perHost } from '../core/host.ts';
import { hashOf } from '../journal/contents.ts';
import { hasExpiredChanges, pruneHistory } from '../journal/history.ts';
import { journal } from '../journal/journal.ts';
import type { Passage } from '../memories/parse.ts';
import { documentOf } from '../memories/passages.ts';
import type { StoreVersion, Topic } from '../protocol/core.ts';
import type { FileRole } from '../protocol/folder.ts';
import { knownSecrets } from '../secrets/known.ts';
import { countNewMemories } from './new-memories.ts';

/** What Codex's models write. Recaps and raw memories only mirror its database. */
const followed: FileRole[] = ['summary', 'durable', 'skill', 'note'];
/** Long enough for the views to reload first. */
const quietMs = 1000;
const mostUnsaved = 10;

interface Look {
  files: Map<string, { store: StoreVersion; entry: StoreFile; text: string }>;
  /** The ids of the changes that had been made by then. */
  changes: Set<string>;
}

interface Difference extends Revision {
  passages: Passage[];
}

interface Sighting {
  record: ChangeRecord;
  revisions: Revision[];
}

/** Notes what Codex changes while this host runs. Looking never creates the journal, so without one it keeps them itself. */
class Observer {
  /** Newest first, with secrets masked. */
  unsaved: Sighting[] = [];
  #last: Look | undefined;
  #timer: NodeJS.Timeout | undefined;
  #started = false;

  constructor(private readonly host: Host) {}

  start(): void {
    if (this.#started) return;
    this.#started = true;
    this.host.events.on('changed', (topic: Topic) => {
      if (topic === 'store' || topic === 'threads' || topic === 'journal') this.#lookSoon();
    });
    this.host.onClose(() => clearTimeout(this.#timer));
    this.#tryToLook();
  }

  #lookSoon(): void {
    this.#timer ??= setTimeout(() => this.#tryToLook(), quietMs).unref();
  }

  #tryToLook(): void {
    this.#timer = undefined;
    try {
      this.#look();
    } catch {
      // Whoever reads the store or the journal next reports what is wrong with it, and the next look catches up.
    }
  }

  #look(): void {
    const { host } = this;
    const version = journal(host).version();
    const views = viewStores(host, changeableStores(host, host.cwd), false);
    const files = followedFiles(views);
    // A consolidation writes file by file, over minutes, and all that is one change.
    if (this.#last && (isSame(this.#last.files, files) || views.some((view) => isConsolidating(host, view))))
      return;
    const known = records(host);
    // One of our own changes, half made, would look like Codex's.
    if (existsSync(underWayPath(host)) || journal(host).version() !== version) return;

    const revisions = this.#last ? differences(host, this.#last, files, known) : [];
    this.#last = { files, changes: new Set(known.map(({ id }) => id)) };
    if (revisions.length > 0) this.#note(revisions);
    else if (journal(host).read(hasExpiredChanges)) journal(host).write(pruneHistory);
  }

  #note(found: Difference[]): void {
    const revisions = found.map(({ store, file, before, after }) => ({ store, file, before, after }));
    const texts = found.map(({ before, after, passages }) => ({
      before: String(before ?? ''),
      after: String(after ?? ''),
      passages,
    }));
    const { host } = this;
    const edits = revisions.map(editRowOf);
    // Hosts that see the same consolidation give it the same id, and it is recorded once.
    const id = Buffer.from(hashOf(JSON.stringify(edits)), 'base64url').toString('hex', 0, 4);
    const effects = { newMemories: countNewMemories(texts) };
    const record: ChangeRecord = {
      id,
      kind: 'codex',
      at: Date.now(),
      subject: '',
      state: 'final',
      effects,
      edits,
    };
    if (journal(host).exists()) {
      journal(host).write((database) => {
        saveRecord(host, record, revisions);
        pruneHistory(database);
      });
    } else {
      this.unsaved = [{ record, revisions }, ...this.unsaved].slice(0, mostUnsaved);
      host.changed('journal');
    }
  }
}

export const observer = perHost((host) => new Observer(host));

/** For a host that keeps running. */
export function observeCodex(host: Host): void {
  observer(host).start();
}

function followedFiles(views: StoreView[]): Look['files'] {
  return new Map(
    views.flatMap(({ version: store, files }) =>
      files
        .filter(({ role }) => followed.includes(role))
        .map((entry) => [`${store}/${entry.file}`, { store, entry, text: entry.text }]),
    ),
  );
}

function isSame(a: Look['files'], b: Look['files']): boolean {
  return a.size === b.size && [...a].every(([place, { text }]) => b.get(place)?.text === text);
}

/** What has changed since the last look, less what our own changes since then account for. */
function differences(host: Host, last: Look, files: Look['files'], known: ChangeRecord[]): Difference[] {
  const ours = known.filter(({ id, kind }) => kind !== 'codex' && !last.changes.has(id)).toReversed();
  const latest = new Map(
    ours.flatMap(({ edits }) => edits).map((edit) => [`${edit.store}/${edit.file}`, edit]),
  );
  const secrets = knownSecrets(host);
  // Scans and parses are cached by file, so a large one is not gone through again for the history.
  const masked = (entry: StoreFile | undefined): Buffer | null =>
    entry ? Buffer.from(secrets.maskFile(entry)) : null;
  return [...new Map([...last.files, ...files])].flatMap(
    ([
      place,
      {
        store,
        entry: { file },
      },
    ]) => {
      const [old, now, edit] = [last.files.get(place), files.get(place), latest.get(place)];
      const text = edit ? revisionOf(host, edit).after?.toString() : old?.text;
      if (text === now?.text) return [];
      const before =
        edit && text !== undefined ? Buffer.from(secrets.mask(text)) : masked(edit ? undefined : old?.entry);
      const passages = now ? documentOf(host, now.entry, store).passages : [];
      return { store, file, before, after: masked(now?.entry), passages };
    },
  );
}
