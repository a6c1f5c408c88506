import { posix } from 'node:path';
import { t } from '@vscode/l10n';
import { commands, EventEmitter, type TextDocumentContentProvider, Uri, workspace } from 'vscode';
import type { HostConnection } from '../../client/host-connection.ts';
import type { Change, ChangedFile } from '../../host/protocol/changes.ts';
import { reasonOf } from '../../host/protocol/failure.ts';
import { say } from '../../host/protocol/messages.ts';
import { changeTitle } from '../../host/protocol/wording/change-labels.ts';
import { clockTime } from '../../host/protocol/wording/thread-state.ts';
import type { App } from '../app/app.ts';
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
  const sides = ({ store, file }: ChangedFile): Uri[] =>
    ['before', 'after'].map((side) =>
      Uri.from({ scheme, authority: host.id, path: `/${file}`, query: `${change.id}/${store}/${side}` }),
    );
  const single = edit ?? (change.edits.length === 1 ? change.edits[0] : undefined);
  if (single) {
    const title = t('{file} ({time})', {
      file: posix.basename(single.file),
      time: clockTime(change.at, Date.now()),
    });
    await commands.executeCommand('vscode.diff', ...sides(single), title);
  } else {
    const resources = change.edits.map(sides).map(([before, after]) => [after, before, after]);
    await commands.executeCommand('vscode.changes', shortened(changeTitle(change), 50), resources);
  }
}
