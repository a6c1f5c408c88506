import * as v from 'valibot';
import type { Message } from './messages.ts';
import { read, write } from './request.ts';
import type { Thread } from './threads.ts';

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

/** What an update would do now, as far as the databases tell. */
export interface UpdatePreview {
  /** Threads that Codex would extract if it had room. */
  ready: number;
  /** How many of them an update takes, without and with `all`. */
  takes: number;
  takesWithAll: number;
  consolidates: boolean;
  /** An update is under way, and another request would follow that one. */
  running: boolean;
}

export interface UpdateReport {
  /** The threads that Codex read, as they are now. */
  extracted: Thread[];
  nothingFound: Thread[];
  failed: Thread[];
  consolidated: boolean;
  /** What went wrong with the run as a whole. */
  problems: Message[];
  /** What held the rest back. Where its end is known, it is `until`. */
  blockers: Message[];
}

/** The deadline stays within the hour for which Codex reserves a job. */
export const updateMinutes = { usual: 30, most: 55 };

export const updateRequests = {
  'memories/updatePreview': read({}, { steers: true }).returns<UpdatePreview>(),
  /** Spends quota. Cancelling ends the wait and not the update, whose jobs would stay reserved for an hour. */
  'memories/update': write(
    {
      /** Takes every ready thread, in place of `max_rollouts_per_startup` of them. */
      all: v.optional(v.boolean()),
      minutes: v.optional(v.pipe(v.number(), v.gtValue(0), v.maxValue(updateMinutes.most))),
    },
    { steers: true },
  ).returns<UpdateReport>(),
};
