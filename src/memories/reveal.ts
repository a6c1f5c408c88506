import { t } from '@vscode/l10n';
import type { HostConnection } from '../../client/host-connection.ts';
import { openMemoryFile } from '../folder/uri.ts';
import { inform } from '../ui/dialogs.ts';
import type { HostTree, TreeNode } from '../ui/host-tree.ts';
import type { Branch, Place } from './store-nodes.ts';

/** The argument of `codexMemories.showMemories`. The first that is given decides. */
export interface Destination {
  entryId?: string;
  /** Lands on the thread's recap. */
  threadId?: string;
  project?: string;
}

export async function revealIn(
  tree: HostTree,
  host: HostConnection,
  { entryId, threadId, project }: Destination,
): Promise<void> {
  if (entryId !== undefined) {
    const { entry } = await host.request('memories/entry', { id: entryId });
    // Codex's working files have entries but no rows.
    if (!(await tree.reveal(({ id }) => id === entryId, towards(entry))))
      await openMemoryFile(host, entry.store, entry.file, entry.line);
  } else if (threadId !== undefined) {
    const { recap } = await host.request('memories/recap', { threadId });
    if (!recap) return inform(t('The store has no recap of this thread.'));
    await tree.reveal(
      ({ id }) => id === `${recap.store}/file/${recap.file}`,
      (node) => isBranch(node) && node.holds(recap),
    );
  } else if (project !== undefined) {
    await tree.reveal(
      (node) => 'project' in node && node.project === project,
      () => false,
    );
  }
}

function towards(place: Place): (node: TreeNode) => boolean {
  return (node) => !isBranch(node) || node.holds(place);
}

function isBranch(node: TreeNode): node is Branch {
  return 'holds' in node;
}
