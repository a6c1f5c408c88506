import type { FileKind } from '../protocol/memories.ts';

export const summaryFile = 'memory_summary.md';

/** The first match decides. The order is also that of lists: what Codex reads first comes first. */
const patterns: readonly (readonly [FileKind, RegExp])[] = [
  ['summary', /^memory_summary\.md$/],
  ['memory', /^MEMORY\.md$/],
  ['note', /^extensions\/ad_hoc\/notes\//],
  ['skill', /^skills\//],
  ['chronicle', /^extensions\/(?:chronicle|skysight)\/resources\//],
  ['resource', /^extensions\/[^/]+\/resources\//],
  ['recap', /^rollout_summaries\//],
  ['raw', /^raw_memories\.md$/],
  ['instructions', /^extensions\/[^/]+\/instructions\.md$/],
  ['diff', /^phase2_workspace_diff\.md$/],
];

export function kindOf(file: string): FileKind {
  return patterns.find(([, pattern]) => pattern.test(file))?.[0] ?? 'other';
}

export function rankOf(kind: FileKind): number {
  const rank = patterns.findIndex(([known]) => known === kind);
  return rank < 0 ? patterns.length : rank;
}
