import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import type { SeededHome } from './seeded-home.ts';

/** One use of a feature, on each face that has it. A request's name lacks its `memories/`. */
export interface Use {
  name: string;
  request?: [method: string, params?: object];
  command?: string[];
  /** It is timed once, since a second time would be other work. */
  once?: true;
  /** Runs untimed, ahead of its round. */
  prepare?: () => unknown;
}

/** Each inner list is one round, which ends where it began, so that it can be repeated. */
export function roundsOf(home: SeededHome, id: string): Use[][] {
  const threadId = home.threadIds[1];
  const looks: Use[] = [
    { name: 'status', request: ['status'], command: ['status'] },
    { name: 'current thread', request: ['currentThread'] },
    { name: 'all threads', command: ['threads', '--all'] },
    {
      name: 'what a thread was given',
      request: ['threadMemories', { threadId }],
      command: ['inspect', threadId],
    },
    {
      name: 'a launch of Codex',
      request: ['launch', { use: false }],
      command: ['codex', '--no-use', '--', '--version'],
    },
    { name: 'preview of an update', request: ['updatePreview'] },
    { name: 'the folder', request: ['folders'] },
    { name: 'open MEMORY.md', request: ['readFile', { folder: 'v1', file: 'MEMORY.md' }] },
    { name: 'list every memory', request: ['list'], command: ['list'] },
    { name: 'one project’s memories', request: ['project', { project: home.project }] },
    { name: 'search', command: ['search', 'webhook'] },
    { name: 'what Codex is given', request: ['given'], command: ['given'] },
    { name: 'secrets', request: ['secrets'], command: ['secrets'] },
    { name: 'review before sharing', request: ['reviewSharing'], command: ['secrets', '--review'] },
    { name: 'layers', request: ['layers'], command: ['layers'] },
    {
      name: 'preview of a promotion',
      request: ['promotePreview', { id, to: 'project' }],
      command: ['promote', id, '--dry-run'],
    },
    {
      name: 'preview of a set-up',
      request: ['setUpPreview', { parts: ['reviewer'] }],
      command: ['set-up', 'reviewer', '--dry-run'],
    },
    { name: 'doctor', command: ['doctor'] },
  ];
  const text = 'Squash before merging.';
  const target = { ids: [id] };
  const undo = (what: string): Use => ({
    name: `undo of ${what}`,
    request: ['undo'],
    command: ['undo', '--yes'],
  });
  const set = (value: number): Use => ({
    name: 'change a setting',
    request: ['set', { key: 'max_unused_days', value }],
    command: ['set', 'max_unused_days', String(value)],
  });
  const choice = (name: string, method: string, key: string) =>
    [false, true].map((on): Use => ({
      name,
      request: [method, { threadId, [key]: on }],
      command: [method, threadId, on ? 'on' : 'off'],
    }));
  const contribute = choice('toggle Contribute', 'contribute', 'contributes');

  return [
    ...looks.map((look) => [look]),
    [set(40), set(50)],
    ['disable', 'enable'].map((name) => ({
      name: 'switch memories off or on',
      request: [name],
      command: [name],
    })),
    [{ ...contribute[0], name: 'the first exclusion in a home', once: true }],
    contribute.toReversed(),
    choice('toggle Use', 'use', 'use'),
    [{ name: 'remember', request: ['remember', { text }], command: ['remember', text] }, undo('remember')],
    [
      { name: 'preview of a forget', request: ['forgetPreview', { target }] },
      { name: 'forget', request: ['forget', { target }], command: ['forget', id, '--yes'] },
      undo('forget'),
    ],
    [
      { name: 'correct', request: ['correct', { id, text }], command: ['correct', id, text, '--yes'] },
      undo('correct'),
    ],
    [
      {
        name: 'propose a thread’s facts, with a scripted model',
        once: true,
        prepare: () => home.model.on('turn', { json: { facts: [text] } }),
        request: ['proposeFacts', { threadId }],
        command: ['remember-thread', threadId, '--dry-run', '--yes'],
      },
    ],
    [
      {
        name: 'scrub a secret',
        once: true,
        prepare: () => home.write('MEMORY.md', `${home.read('MEMORY.md')}\n- password = ${randomUUID()}\n`),
        request: ['scrub'],
        command: ['secrets', '--scrub', '--yes'],
      },
    ],
    [{ name: 'history', request: ['history'], command: ['history'] }],
    [
      {
        name: 'add a rule',
        once: true,
        request: ['addRule', { condition: { kind: 'provider', provider: 'other' } }],
        command: ['rules', 'add', '--provider', 'other', '--yes'],
      },
    ],
    [{ name: 'enforce', command: ['enforce'] }],
    [{ name: 'export', once: true, command: ['export', join(home.path, 'export.zip')] }],
    [{ name: 'update, with a scripted model', once: true, request: ['update'], command: ['update'] }],
    [{ name: 'reset', once: true, command: ['reset', '--yes'] }],
    [{ name: 'import', once: true, command: ['import', join(home.path, 'export.zip'), '--yes'] }],
  ];
}
