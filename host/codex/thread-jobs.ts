import { type Host, perHost } from '../core/host.ts';
import { Memo } from '../core/memo.ts';
import type { Database } from '../core/sqlite.ts';
import { codexDatabase } from './databases.ts';
import type { StorePaths } from './stores.ts';

/** A row of `jobs`, with its times in milliseconds. */
export interface Job {
  /** `running`, `done`, `error` or `pending`. */
  status: string;
  startedAt: number | null;
  finishedAt: number | null;
  leaseUntil: number | null;
  retryAt: number | null;
  retriesLeft: number;
  error: string | null;
  /** The thread's time of change, cut to the second, at the last attempt and at the last success. */
  triedUpTo: number | null;
  doneUpTo: number | null;
}

/** A row of `stage1_outputs` without its text, with its times in milliseconds. */
export interface Output {
  /** The thread's time of change, cut to the second, when this was extracted. */
  sourceUpdatedAt: number;
  generatedAt: number;
  blank: boolean;
  usageCount: number;
  lastUsage: number | null;
  /** The last consolidation took it in, as it was at `selectedUpTo`. */
  selected: boolean;
  selectedUpTo: number | null;
}

export interface Extractions {
  /** Changes whenever the rest may have. */
  version: string;
  /** By thread id. */
  jobs: ReadonlyMap<string, Job>;
  outputs: ReadonlyMap<string, Output>;
  consolidation: Job | undefined;
}

type OutputRow = Omit<Output, 'blank' | 'selected'> & { id: string; blank: number; selected: number };

const pauseAfterConsolidation = 6 * 3_600_000;

const jobsQuery = `
  select job_key as id, status, started_at * 1000 as startedAt, finished_at * 1000 as finishedAt,
    lease_until * 1000 as leaseUntil, retry_at * 1000 as retryAt, retry_remaining as retriesLeft,
    substr(last_error, 1, 4000) as error, input_watermark * 1000.0 as triedUpTo,
    last_success_watermark * 1000.0 as doneUpTo
  from jobs where kind = ?`;

const outputsQuery = `
  select thread_id as id, source_updated_at * 1000 as sourceUpdatedAt, generated_at * 1000 as generatedAt,
    trim(rollout_summary) = '' and trim(raw_memory) = '' as blank, coalesce(usage_count, 0) as usageCount,
    last_usage * 1000 as lastUsage, selected_for_phase2 as selected,
    selected_for_phase2_source_updated_at * 1000 as selectedUpTo
  from stage1_outputs`;

const caches = perHost(() => ({ v1: new Memo<Extractions>(), v2: new Memo<Extractions>() }));

/** What Codex's pipeline has done and is doing for one store. */
export function extractions(host: Host, store: StorePaths): Extractions {
  const file = codexDatabase(host, store.database);
  const version = `${file.path}:${file.version()}`;
  return caches(host)[store.version].get(version, () => ({
    version,
    ...(file.read(readExtractions) ?? { jobs: new Map(), outputs: new Map(), consolidation: undefined }),
  }));
}

/** The earliest time of the next consolidation; 0 if nothing holds it back. */
export function nextConsolidationAt(job: Job | undefined): number {
  if (!job) return 0;
  const pauseEnd =
    job.finishedAt !== null && job.error === null ? job.finishedAt + pauseAfterConsolidation : 0;
  // A Codex that was closed in mid-run leaves the job reserved.
  const leaseEnd = job.status === 'running' ? job.leaseUntil : 0;
  return Math.max(pauseEnd, job.retryAt ?? 0, leaseEnd ?? 0);
}

function readExtractions(database: Database): Omit<Extractions, 'version'> {
  const jobs = database.all<Job & { id: string }>(jobsQuery, 'memory_stage1');
  const outputs = database.all<OutputRow>(outputsQuery);
  return {
    jobs: new Map(jobs.map((job) => [job.id, job])),
    outputs: new Map(
      outputs.map((row) => [row.id, { ...row, blank: !!row.blank, selected: !!row.selected }]),
    ),
    consolidation: database.get<Job>(jobsQuery, 'memory_consolidate_global'),
  };
}
