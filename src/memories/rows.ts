import type { StoreVersion } from '../../host/protocol/core.ts';
import type { Entry } from '../../host/protocol/memories.ts';
import type { TreeNode } from '../ui/host-tree.ts';

// What a command in the Memories view's menus receives, by the row's contextValue.

/** `memory` */
export interface MemoryRow extends TreeNode {
  readonly entry: Entry;
}

/** `project` */
export interface ProjectRow extends TreeNode {
  readonly store: StoreVersion;
  readonly project: string;
}

/** `sourceThread`: a thread under an entry, or its recap. */
export interface SourceThreadRow extends TreeNode {
  readonly threadId: string;
}
