import { commands, type Uri } from 'vscode';

export interface Diff {
  before: Uri;
  after: Uri;
  isNew: boolean;
}

/** Opens one file in the diff editor, or several in one tab. */
export async function openDiffs(title: string, diffs: readonly Diff[]): Promise<void> {
  const [only, second] = diffs;
  if (only && !second) return commands.executeCommand('vscode.diff', only.before, only.after, title);
  const resources = diffs.map(({ before, after, isNew }) => [after, isNew ? undefined : before, after]);
  return commands.executeCommand('vscode.changes', title, resources);
}
