import { posix } from 'node:path';
import { t } from '@vscode/l10n';
import { EventEmitter, type TextDocumentContentProvider, Uri, workspace } from 'vscode';
import type { HostConnection } from '../../client/host-connection.ts';
import type { Change, ChangedFile } from '../../host/protocol/changes.ts';
import { reasonOf } from '../../host/protocol/failure.ts';
import { shownFile } from '../../host/protocol/file-names.ts';
import { say } from '../../host/protocol/messages.ts';
import { changeTitle } from '../../host/protocol/wording/change-labels.ts';
import { clockTime } from '../../host/protocol/wording/time.ts';
import type { App } from '../app/app.ts';
import { type Diff, openDiffs } from '../ui/diffs.ts';
import { schemes } from '../ui/schemes.ts';
import { shortened } from '../ui/text.ts';

const scheme = schemes.history;

/** Serves each side of a change as a read-only document. */
export class ChangedTexts implements TextDocumentContentProvider {
  readonly #changed = new EventEmitter<Uri>();
  readonly onDidChange = this.#changed.event;

  constructor(private readonly app: App) {
    app.keep(this.#changed, workspace.registerTextDocumentContentProvider(scheme, this));
    // Erasing and scrubbing reach what is on screen too.
    app.onChange(['journal'], () => {
      for (const { uri } of workspace.textDocuments) if (uri.scheme === scheme) this.#changed.fire(uri);
    });
  }

  async provideTextDocumentContent({ authority, path, query }: Uri): Promise<string> {
    const [id = '', store, side] = query.split('/');
    try {
      const place = { id, store: store === 'v1' ? 'v1' : 'v2', file: path.slice(1) } as const;
      const { before, after } = await this.app.hosts.withId(authority).request('memories/changedText', place);
      return side === 'before' ? before : after;
    } catch (error) {
      return say(reasonOf(error));
    }
  }
}

/** Opens one file of a change in the diff editor, or all of them in one. */
export async function openChange(
  host: HostConnection,
  { change, edit }: { change: Change; edit?: ChangedFile },
): Promise<void> {
  const diffOf = ({ store, file, action }: ChangedFile): Diff => {
    const uri = (side: string): Uri =>
      Uri.from({ scheme, authority: host.id, path: `/${file}`, query: `${change.id}/${store}/${side}` });
    return { before: uri('before'), after: uri('after'), isNew: action === 'added' };
  };
  const edits = edit ? [edit] : change.edits;
  const [only, second] = edits;
  const title =
    only && !second
      ? t('{file} ({time})', { file: posix.basename(shownFile(only)), time: clockTime(change.at) })
      : shortened(changeTitle(change), 50);
  await openDiffs(title, edits.map(diffOf));
}
