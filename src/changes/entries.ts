import { t } from '@vscode/l10n';
import { Uri, window } from 'vscode';
import type { HostConnection } from '../../client/host-connection.ts';
import { Failure } from '../../host/protocol/failure.ts';
import { shownFile } from '../../host/protocol/file-names.ts';
import type { Entry } from '../../host/protocol/memories.ts';
import { locationOf } from '../folder/uri.ts';
import { inform } from '../ui/dialogs.ts';
import { labelText } from '../ui/text.ts';

/** What VS Code passes to a command: a row of the Memories view, the editor's file, or nothing. */
export type EntrySource = { entry?: Entry } | Uri | undefined;

/** The entries that a command is about: the rows that it was run on, the editor's selection, or the user's pick. */
export async function entriesFor(
  host: HostConnection,
  title: string,
  source: EntrySource,
  selected?: unknown,
): Promise<Entry[]> {
  if (source && !(source instanceof Uri) && source.entry) {
    const rows = Array.isArray(selected) ? (selected as { entry?: Entry }[]) : [source];
    return rows.flatMap((row) => row.entry ?? []);
  }
  const inEditor = await entriesInEditor(host);
  if (inEditor.length > 0) return inEditor;
  if (!(source instanceof Uri)) return pickEntry(host, title);
  inform(t('There is no entry here. Put the cursor on a bullet or a paragraph of a memory file.'));
  return [];
}

async function entriesInEditor(host: HostConnection): Promise<Entry[]> {
  const editor = window.activeTextEditor;
  const location = editor && locationOf(editor.document.uri);
  if (!location || location.folder === 'extensions') return [];
  if (location.hostId !== host.id) throw new Failure({ code: 'host-switched' });
  const { start, end, isEmpty } = editor.selection;
  // A selection of whole lines ends at the start of the next.
  const lastLine = end.character === 0 && !isEmpty ? end.line : end.line + 1;
  const place = { store: location.folder, file: location.file, firstLine: start.line + 1, lastLine };
  return (await host.request('memories/entriesAt', place)).entries;
}

async function pickEntry(host: HostConnection, title: string): Promise<Entry[]> {
  const { memories } = await host.request('memories/list', {});
  if (memories.length === 0) {
    inform(t('Codex remembers nothing yet.'));
    return [];
  }
  const items = memories.map((entry) => ({
    label: labelText(entry.text),
    description: labelText(shownFile(entry)),
    entry,
  }));
  const picked = await window.showQuickPick(items, { title, placeHolder: t('Choose a memory') });
  return picked ? [picked.entry] : [];
}
