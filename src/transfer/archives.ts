import { homedir } from 'node:os';
import { posix } from 'node:path';
import { t } from '@vscode/l10n';
import { Uri, window, workspace } from 'vscode';
import type { HostConnection } from '../../client/host-connection.ts';
import { say } from '../../host/protocol/messages.ts';
import { archiveMode, checkArchiveSize } from '../../host/protocol/transfer.ts';
import { runChange } from '../changes/report.ts';
import { inform } from '../ui/dialogs.ts';
import { withProgress } from '../ui/progress.ts';

/** It offers the home folder: in a project, the archive could end up in a commit. */
export async function exportArchive(host: HostConnection): Promise<void> {
  const { archive, files, notices } = await withProgress(t('Exporting'), (options) =>
    host.request('memories/export', {}, options),
  );
  const name = `codex-memories-${new Date().toISOString().slice(0, 10)}.zip`;
  const target = await window.showSaveDialog({
    title: t('Export Memories'),
    defaultUri: Uri.joinPath(Uri.file(homedir()), name),
    filters: zipFiles(),
  });
  if (!target) return;
  const bytes = Buffer.from(archive, 'base64');
  const sentences = notices.map(say);
  if (target.scheme === 'file') {
    await writePrivately(target.fsPath, bytes);
  } else {
    // Such as the user's own disk, seen from a remote window. Only VS Code reaches it, and VS Code sets no mode.
    await workspace.fs.writeFile(target, bytes);
    sentences.push(t('The file cannot be made private from here, so check who can read it.'));
  }
  const done = say({ code: 'exported', path: posix.basename(target.path), count: files.length });
  // A notification without buttons shows one line, and the warnings must be seen.
  inform([...sentences, done].join(' '));
}

async function writePrivately(path: string, bytes: Buffer): Promise<void> {
  const { default: writeAtomically } = await import('write-file-atomic');
  await writeAtomically(path, bytes, { mode: archiveMode });
}

export async function importArchive(host: HostConnection): Promise<void> {
  const chosen = await window.showOpenDialog({
    title: t('Import Memories'),
    openLabel: t('Import'),
    defaultUri: Uri.file(homedir()),
    filters: zipFiles(),
  });
  const source = chosen?.[0];
  if (!source) return;
  checkArchiveSize((await workspace.fs.stat(source)).size);
  const archive = Buffer.from(await workspace.fs.readFile(source)).toString('base64');
  await runChange(host, t('Importing'), (options) =>
    host.request('memories/import', { archive, name: posix.basename(source.path) }, options),
  );
}

function zipFiles(): Record<string, string[]> {
  return { [t('ZIP archive')]: ['zip'] };
}
