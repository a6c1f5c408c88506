import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { extractionOf } from '../../scripts/sandbox/recap.ts';
import type { Row, Sandbox } from '../../scripts/sandbox/sandbox.ts';

export interface SeedOptions {
  threads: number;
  /** How many of the threads are remembered, at most 4,096. */
  recaps?: number;
  /** Facts in each recap. With 256 recaps in v1, 25 make a MEMORY.md of about 600 KB. */
  facts?: number;
}

interface SeededThread {
  id: string;
  at: number;
  cwd: string;
  title: string;
}

const subjects = [
  'migration',
  'cache',
  'parser',
  'release',
  'webhook',
  'scheduler',
  'index',
  'login',
  'export',
];
const verbs = ['Fix', 'Speed up', 'Test', 'Document', 'Simplify', 'Review', 'Rename'];
const hour = 3_600_000;
const templatePrompt = 'TEMPLATE-PROMPT';

/** Copies one real thread many times, over eight projects and from 7 hours to 25 days ago. Ids are newest first. */
export async function seed(home: Sandbox, { threads: count, recaps = 0, facts = 3 }: SeedOptions) {
  const projects = [
    home.project,
    ...subjects.slice(0, 7).map((subject) => home.addProject(`${subject}-service`)),
  ];
  const newest = Date.now() - 7 * hour;
  const threads = Array.from({ length: count }, (_, index): SeededThread => {
    const at = Math.round(newest - (index / count) * 593 * hour);
    const title = `${pick(verbs, index)} the ${pick(subjects, index)}, part ${index}`;
    return { id: threadIdAt(at, index), at, cwd: pick(projects, index), title };
  });
  await copyThreads(home, threads);
  if (recaps > 0) await rememberThreads(home, threads.slice(0, recaps), facts);
  return threads.map((thread) => thread.id);
}

function pick(choices: string[], index: number) {
  return choices[index % choices.length] ?? '';
}

function threadIdAt(at: number, index: number) {
  const time = at.toString(16).padStart(12, '0');
  return `${time.slice(0, 8)}-${time.slice(8)}-7000-8000-${index.toString(16).padStart(12, '0')}`;
}

async function copyThreads(home: Sandbox, threads: SeededThread[]) {
  const templateId = await home.addThread(templatePrompt);
  const template = home.threadRow(templateId);
  const rollout = conversationOnly(readFileSync(String(template.rollout_path), 'utf8'));
  await home.withCodex((codex) => codex.request('thread/delete', { threadId: templateId }));

  const rows = threads.map(({ id, at, cwd, title }): Row => {
    const stamp = new Date(at).toISOString().slice(0, 19).replaceAll(':', '-');
    const folder = join(home.path, 'sessions', ...stamp.slice(0, 10).split('-'));
    const path = join(folder, `rollout-${stamp}-${id}.jsonl`);
    const own = rollout.replaceAll(templateId, id).replaceAll(templatePrompt, title);
    mkdirSync(folder, { recursive: true });
    writeFileSync(path, own.replaceAll(JSON.stringify(home.project), JSON.stringify(cwd)));
    const row: Row = {
      ...template,
      id,
      cwd,
      title,
      preview: title,
      first_user_message: title,
      rollout_path: path,
    };
    for (const column of ['created_at', 'updated_at', 'recency_at']) {
      row[column] = Math.floor(at / 1000);
      row[`${column}_ms`] = at;
    }
    return row;
  });
  insert(home, 'state', 'threads', rows);
}

/** Drops Codex's instructions, which are nearly all of a short rollout's bytes. */
function conversationOnly(rollout: string) {
  return rollout
    .trimEnd()
    .split('\n')
    .filter((line, index) => index === 0 || /TEMPLATE-PROMPT|Done\.|"task_started"/.test(line))
    .map((line, ordinal) => {
      const record: unknown = JSON.parse(line, (key, value: unknown) => {
        if (key === 'base_instructions') return undefined;
        return key === 'ordinal' ? ordinal : value;
      });
      return `${JSON.stringify(record)}\n`;
    })
    .join('');
}

/** Plants extraction results, and leaves it to Codex to write the folder from them. */
async function rememberThreads(home: Sandbox, threads: SeededThread[], facts: number) {
  const consolidateOnly = {
    'features.memories': true,
    'memories.max_rollout_age_days': 0,
    'memories.max_raw_memories_for_consolidation': 4096,
  };
  await home.runPipeline(consolidateOnly);
  const outputs: Row[] = [];
  const jobs: Row[] = [];
  for (const [index, { id, at, cwd, title }] of threads.entries()) {
    const seconds = Math.floor(at / 1000);
    const knowledge = Array.from(
      { length: facts },
      (_, n) =>
        `The ${pick(subjects, index + n)} needs step ${index}.${n} before the ${pick(subjects, n)} can run.`,
    );
    const extraction = extractionOf({ title, knowledge }, cwd);
    if (home.store === 'v2') extraction.raw_memory = '';
    outputs.push({ thread_id: id, source_updated_at: seconds, generated_at: seconds, ...extraction });
    jobs.push({
      kind: 'memory_stage1',
      job_key: id,
      status: 'done',
      finished_at: seconds,
      retry_remaining: 3,
      input_watermark: seconds,
      last_success_watermark: seconds,
    });
  }
  insert(home, 'memories', 'stage1_outputs', outputs);
  insert(home, 'memories', 'jobs', jobs);
  await home.runPipeline(consolidateOnly);
}

function insert(home: Sandbox, name: 'state' | 'memories', table: string, rows: Row[]) {
  const columns = Object.keys(rows[0] ?? {});
  home.withDatabase(name, (database) => {
    const statement = database.prepare(
      `insert into ${table} (${columns.join()}) values (${columns.map(() => '?').join()})`,
    );
    database.exec('begin');
    for (const row of rows) statement.run(...Object.values(row));
    database.exec('commit');
  });
}
