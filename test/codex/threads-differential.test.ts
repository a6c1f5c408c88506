import fc from 'fast-check';
import { expect, test } from 'vitest';
import { codex, makeHome, type TestHome } from '../support/index.ts';

const minute = 60_000;
const hour = 60 * minute;
const threadsPerHome = 60;

const settings = fc.record({
  // Some are out of range, so that Codex's clamps take part.
  min_rollout_idle_hours: fc.constantFrom(0, 1, 6, 30, 70),
  max_rollout_age_days: fc.constantFrom(3, 10, 200),
  max_rollouts_per_startup: fc.constantFrom(2, 5, 128, 128),
  max_unused_days: fc.constantFrom(2, 30),
});

const mostly = <T>(usual: T, ...others: T[]) =>
  fc.oneof(
    { arbitrary: fc.constant(usual), weight: 5 },
    { arbitrary: fc.constantFrom(...others), weight: 1 },
  );

const thread = fc.record({
  boundary: fc.constantFrom('idle', 'age', 'between'),
  /** Wide enough that no thread crosses a boundary while the test runs. */
  minutesPast: fc.constantFrom(-90, -5, 5, 90),
  source: mostly(
    'cli',
    'vscode',
    'exec',
    'mcp',
    '{"custom":"atlas"}',
    '{"custom":"chatgpt"}',
    '{"custom":"x"}',
    '{"subagent":"review"}',
  ),
  mode: mostly('enabled', 'disabled', 'polluted'),
  archived: mostly(0, 1),
  empty: mostly(false, true),
  attached: mostly(false, true),
  job: fc.constantFrom('none', 'none', 'done', 'output', 'retry-later', 'retry-due', 'dead', 'lease-over'),
  /** Whether the thread went on after its job. */
  wentOn: fc.boolean(),
});

const homes = fc.record({
  settings,
  threads: fc.array(thread, { minLength: threadsPerHome, maxLength: threadsPerHome }),
  running: fc.constantFrom(0, 0, 1),
});
type Generated = typeof homes extends fc.Arbitrary<infer Value> ? Value : never;

function plant(home: TestHome, ids: string[], { threads, running }: Generated, limits: any) {
  const now = Date.now();
  const idle = limits.min_rollout_idle_hours.value * hour;
  const age = limits.max_rollout_age_days.value * 24 * hour;
  threads.forEach((spec, index) => {
    const id = ids[index]!;
    const boundary = { idle, age, between: (idle + age) / 2 }[spec.boundary];
    const at = now - boundary - spec.minutesPast * minute - index * 1001;
    home.sql(
      'state',
      `update threads set updated_at_ms = ?, updated_at = ?, source = ?, memory_mode = ?, archived = ?,
         preview = iif(?, '', preview) where id = ?`,
      at,
      Math.floor(at / 1000),
      spec.source,
      spec.mode,
      spec.archived,
      Number(spec.empty),
      id,
    );
    if (spec.attached && 'attached_thread_parent_id' in home.threadRow(id)) {
      home.sql('state', 'update threads set attached_thread_parent_id = ? where id = ?', ids.at(-1)!, id);
    }
    plantJob(home, id, index < running ? 'running' : spec.job, Math.floor(at / 1000) - Number(spec.wentOn));
  });
}

function plantJob(home: TestHome, id: string, kind: string, upTo: number) {
  const past = Math.floor(Date.now() / 1000) - 600;
  const future = past + 3600;
  if (kind === 'output') {
    const columns = 'thread_id, source_updated_at, generated_at, raw_memory, rollout_summary';
    home.sql(
      'memories',
      `insert into stage1_outputs (${columns}) values (?, ?, ?, 'Raw.', 'Recap.')`,
      id,
      upTo,
      past,
    );
  }
  const job = {
    done: ['done', null, null, 3, upTo],
    'retry-later': ['error', null, future, 2, null],
    'retry-due': ['error', null, past, 1, null],
    dead: ['error', null, past, 0, null],
    'lease-over': ['running', past, null, 3, null],
    running: ['running', future, null, 3, null],
  }[kind];
  if (!job) return;
  const columns =
    'status, lease_until, retry_at, retry_remaining, last_success_watermark, input_watermark, job_key';
  home.sql(
    'memories',
    `insert into jobs (${columns}, kind) values (?, ?, ?, ?, ?, ?, ?, 'memory_stage1')`,
    ...job,
    upTo,
    id,
  );
}

test.each(codex.stores)('Codex extracts exactly the threads that we say are next, in %s', async (store) => {
  let extracted = 0;
  for (const generated of fc.sample(homes, { numRuns: 6, unbiased: true })) {
    const home = await makeHome({ store, memories: generated.settings });
    const ids = await home.seed({ threads: threadsPerHome });
    await home.runPipeline({ 'memories.max_rollout_age_days': 0 });
    plant(home, ids, generated, (await home.json('status')).settings);

    const before: any[] = (await home.json('threads', '--all')).threads;
    const room = generated.settings.max_rollouts_per_startup - generated.running;
    const next = before.filter((thread) => thread.queuePosition <= room).map((thread) => thread.id);
    const { max_rollouts_per_startup } = generated.settings;
    await home.runPipeline({ 'memories.max_rollouts_per_startup': max_rollouts_per_startup });

    const taken = home.model.of('extraction').map((request) => request.threadId);
    const specsOf = (threadIds: unknown[]) =>
      Object.fromEntries(
        ids.flatMap((id, index) => (threadIds.includes(id) ? [[id, generated.threads[index]]] : [])),
      );
    expect(specsOf(taken)).toEqual(specsOf(next));
    extracted += taken.length;

    // The recaps that were said to wait are in, and none is left waiting.
    const after: any[] = (await home.json('threads', '--all')).threads;
    const remembered = after.filter((thread) => thread.state === 'remembered').map((thread) => thread.id);
    const waited = before.filter((thread) => thread.consolidationAt !== undefined).map((thread) => thread.id);
    expect(remembered).toEqual(expect.arrayContaining(waited));
    expect(after.filter((thread) => thread.state === 'extracted')).toEqual([]);
    await home.dispose();
  }
  expect(extracted).toBeGreaterThan(20);
});
