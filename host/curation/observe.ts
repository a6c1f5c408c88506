import { existsSync } from 'node:fs';
import { underWayPath } from '../changes/interrupted.ts';
import { type ChangeRecord, editRowOf, type Revision, records, saveRecord } from '../changes/record.ts';
import { lookAtStores } from '../changes/store-view.ts';
import { isConsolidating } from '../codex/consolidating.ts';
import { type Host, perHost } from '../core/host.ts';
import { hashOf } from '../journal/contents.ts';
import { hasExpiredChanges, pruneHistory } from '../journal/history.ts';
import { journal } from '../journal/journal.ts';
import type { Topic } from '../protocol/core.ts';
import { type Difference, differences, followedFiles, isSame, type Look } from './differences.ts';
import { countNewMemories } from './new-memories.ts';

/** Long enough for the views to reload first. */
const quietMs = 1000;
const mostUnsaved = 10;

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
    const views = lookAtStores({ host, cwd: host.cwd });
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
