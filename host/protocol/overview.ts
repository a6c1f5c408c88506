import * as v from 'valibot';
import type { Diagnosis } from './health.ts';
import type { Given } from './memories.ts';
import { read } from './request.ts';

/** How many days of background runs an overview holds. */
export const timelineDays = 14;

export const runOutcomes = ['recap', 'nothing', 'failed', 'running'] as const;
export type RunOutcome = (typeof runOutcomes)[number];

/** Codex keeps only the latest extraction of each thread, and the latest consolidation. */
export interface Runs {
  extractions: { threadId: string; at: number; outcome: RunOutcome }[];
  consolidation: { at: number; outcome: 'done' | 'failed' | 'running' } | null;
}

/** All that the summary says about one project or, without `project`, about none. */
export interface ProjectShare {
  project?: string;
  name: string;
  bytes: number;
  /** How much of it outlasts the cut. */
  givenBytes: number;
}

export interface SummarySize extends Pick<Given, 'bytes' | 'limit' | 'withheld'> {
  cutBytes: number;
  /** The largest first. */
  shares: ProjectShare[];
}

/** What Codex remembers of one thread. It counts citations by thread, not by line. */
export interface UsedMemory {
  threadId: string;
  title: string;
  /** Its first fact, on one line. */
  excerpt: string;
  uses: number;
  /** When Codex may drop it, unless a reply cites it first. */
  expiresAt: number;
}

export interface Ranking {
  top: UsedMemory[];
  /** Of all that belong here, not only those in `top`. */
  threadIds: string[];
}

/** A part is null if it can't be read; a finding then says why. Secrets are masked. */
export interface Overview {
  /** The host's clock. */
  now: number;
  enabled: boolean;
  diagnosis: Diagnosis;
  runs: Runs | null;
  summary: SummarySize | null;
  /** The most cited first; of the rest, the first to expire. */
  usage: { used: Ranking; unused: Ranking } | null;
}

export const overviewRequests = {
  /** Only with `askCodex` may it start Codex, to look up the quota. */
  'memories/overview': read(
    { askCodex: v.optional(v.boolean(), false) },
    { listsFiles: true },
  ).returns<Overview>(),
};
