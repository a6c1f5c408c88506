import type { FileRole } from '../protocol/folder.ts';

const roles: readonly [RegExp, FileRole][] = [
  [/^memory_summary\.md$/, 'summary'],
  [/^MEMORY\.md$/, 'durable'],
  [/^raw_memories\.md$/, 'recent'],
  [/^phase2_workspace_diff\.md$/, 'leftover'],
  [/^rollout_summaries\/(?:[^/]+\.md)?$/, 'evidence'],
  [/^skills\//, 'skill'],
  [/^extensions\/[^/]+\/instructions\.md$/, 'instructions'],
  [/^extensions\/ad_hoc\//, 'note'],
  [/^extensions\/(?:chronicle|skysight)\//, 'chronicle'],
  [/^extensions\/(?:$|[^/]+\/)/, 'resource'],
];

/** What Codex uses a path of its store for. A folder's path ends in `/`. */
export function roleOf(file: string): FileRole {
  return roles.find(([pattern]) => pattern.test(file))?.[1] ?? 'unloaded';
}
