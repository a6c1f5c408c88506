export interface KnownQuota {
  kind: 'known';
  /** Of the window that has the least left. */
  remainingPercent: number;
  thresholdPercent: number;
  /** The account is stopped whatever its windows say: it is out of credits, for one. */
  limitReached: boolean;
  /** Codex skips extraction and consolidation. */
  blocked: boolean;
  /** When the last window that blocks resets or, if none does, the one with the least left. */
  resetsAt: number | null;
}

/** Only a ChatGPT account has a quota that holds Codex back. One that can't be read doesn't. */
export type Quota = KnownQuota | { kind: 'none' } | { kind: 'unknown'; cause: string };

export const updateRequests = {};
