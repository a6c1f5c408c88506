import * as v from 'valibot';
import type { Scalar } from './config-keys.ts';
import type { Store } from './core.ts';
import type { Message } from './messages.ts';
import { read } from './request.ts';
import type { SettingKey, Status } from './settings.ts';
import type { FailureCause, ThreadState } from './threads.ts';
import type { Quota } from './update.ts';

/** The worst first, which is the order of findings. */
export const severities = ['error', 'warning', 'info'] as const;
export type Severity = (typeof severities)[number];

/** Scripts rely on these. One code may have several messages. */
export type FindingCode =
  | 'codex-missing'
  | 'codex-too-old'
  | 'no-home'
  | 'schema-unknown'
  | 'database-unreadable'
  | 'check-failed'
  | 'memories-off'
  | 'use-off'
  | 'generate-off'
  | 'generation-blocked'
  | 'config-invalid'
  | 'overridden'
  | 'project-untrusted'
  | 'value-clamped'
  | 'profile-differs'
  | 'custom-provider-models'
  | 'cross-provider'
  | 'quota-low'
  | 'quota-unknown'
  | 'jobs-failing'
  | 'job-running'
  | 'job-stuck'
  | 'consolidation-stalled'
  | 'backlog'
  | 'up-next'
  | 'store-linked'
  | 'inactive-store'
  | 'summary-missing'
  | 'summary-invalid'
  | 'summary-truncated'
  | 'summary-ready'
  | 'secrets'
  | 'chronicle'
  | 'chronicle-running'
  | 'instructions-cut'
  | 'instructions-hidden'
  | 'role-invalid';

/** What mends a finding or, where only the user can, leads to the place. */
export type Fix =
  /** `before` is what the same file holds now, null for nothing: setting that undoes the fix. */
  | { kind: 'set'; key: SettingKey; value: Scalar; before: Scalar | null; project: boolean }
  /** The user names the model that all of `keys` get. */
  | { kind: 'choose-model'; keys: SettingKey[]; suggestion: string }
  | { kind: 'exclude'; threadIds: string[] }
  | { kind: 'show-threads'; threadIds: string[] }
  | { kind: 'open'; file: string; line: number }
  | { kind: 'enable' | 'update' | 'scrub' | 'locate-codex' | 'show-given' | 'show-memories' };

export interface Finding {
  code: FindingCode;
  severity: Severity;
  /** Masked. `sayFinding` words it together with `detail`. */
  message: Message;
  detail?: Message;
  fix?: Fix;
  /** The threads that it is about. */
  threadIds?: string[];
}

export interface FailureCount {
  cause: FailureCause;
  /** Codex tries these again. */
  retrying: number;
  /** These it has given up on, or can no longer take. */
  final: number;
}

/** What Codex's pipeline has done, over all projects, for the active store. */
export interface PipelineStatus {
  /** The databases that were read. One that Codex hasn't made yet is left out. */
  databases: string[];
  /** States that no thread is in are left out. */
  threads: Partial<Record<ThreadState, number>>;
  /** Extractions whose last try failed; the commonest cause first. */
  failures: FailureCount[];
  /** The last successes. Codex keeps no time of a consolidation once a later one has failed. */
  lastExtractionAt: number | null;
  lastConsolidationAt: number | null;
  /** When the newest thread that the memories cover was last active. */
  newestCoveredAt: number | null;
  /** The earliest time of the next consolidation; 0 if it may run at once. */
  nextConsolidationAt: number;
}

export interface Diagnosis {
  /** The worst first. */
  findings: Finding[];
  /** Null if Codex's databases can't be read; a finding then says why. */
  pipeline: PipelineStatus | null;
  /** Null if there is a sign-in and Codex was not asked lately. */
  quota: Quota | null;
  /** What was examined. */
  subject: { host: string; home: string; codex: Status['codex']; store: Store | null };
  /** When time alone next changes a finding. */
  staleAt: number | null;
}

const depth = {
  /** The user asked, so Codex may be started, for its version and the quota. Otherwise only files are read. */
  askCodex: v.optional(v.boolean(), false),
};

export const healthRequests = {
  /** Never fails for what it examines: a check that can't run is a finding. */
  'memories/doctor': read(depth, { listsFiles: true }).returns<Diagnosis>(),
  /** The diagnosis as Markdown for a public bug report: codes and numbers, with no name, path or text of the user's. */
  'memories/doctorReport': read(depth).returns<{ report: string; diagnosis: Diagnosis }>(),
};
