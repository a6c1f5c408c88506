import { join } from 'node:path';
import type { Reply } from '../sandbox/model-reply.ts';
import { ScriptedModel } from '../sandbox/model.ts';
import { Sandbox } from '../sandbox/sandbox.ts';
import { demoFiles } from './files.ts';
import { earlierThreads, laterThreads, type DemoThread } from './threads.ts';

/** Memories are on for these threads, but their turns mine nothing, so that one still waits. */
const givenSummary = { 'features.memories': true, 'memories.max_rollout_age_days': 0 };

/** A home in which the real Codex has held and mined the demo's threads. The model goes on answering. */
export async function makeDemo(parent?: string): Promise<Sandbox> {
  const model = await ScriptedModel.start();
  const memories = {
    disable_on_external_context: true,
    extract_model: 'scripted',
    consolidation_model: 'scripted',
  };
  const home = new Sandbox(model, {
    store: 'v1',
    trusted: true,
    memories,
    parent,
    project: join('code', 'ferry-times'),
  });
  for (const [path, text] of Object.entries(demoFiles)) home.write(join(home.root, path), text);

  const threads = [...earlierThreads, ...laterThreads];
  const ids: string[] = [];
  model.on('turn', ({ said, schema, summary }) => {
    if (schema) return undefined;
    const scripted = threads.find(({ prompt }) => prompt === said.at(-1));
    if (!scripted) return { text: 'This is a demo, and I am a scripted model.' };
    return { ...scripted.answer, cite: summary ? citation(home, ids[0] ?? '') : undefined };
  });
  model.on('extraction', ({ said }) => threads.find(({ prompt }) => prompt === said[0])?.extraction);

  for (const thread of earlierThreads) ids.push(await hold(home, thread));
  await home.runPipeline();
  // As if each thread had been mined when its idle wait ended.
  home.sql(
    'memories',
    "update jobs set finished_at = input_watermark + 6 * 3600 where kind = 'memory_stage1' and status = 'done'",
  );
  for (const thread of laterThreads) await hold(home, thread, givenSummary);
  return home;
}

function hold(
  home: Sandbox,
  { project, prompt, name, idleHours, archived, excluded }: DemoThread,
  overrides = {},
): Promise<string> {
  const config = { 'memories.generate_memories': !excluded, ...overrides };
  return home.addThread(prompt, {
    cwd: home.addProject(join('code', project)),
    name,
    idleHours,
    archived,
    config,
  });
}

function citation(home: Sandbox, threadId: string): Reply['cite'] {
  const line =
    home
      .read('MEMORY.md')
      .split('\n')
      .findIndex((text) => text.includes('failing test')) + 1;
  return { entries: [`MEMORY.md:${line}-${line}|note=[test first]`], threadIds: [threadId] };
}
