import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { standingOf } from '../../host/codex/thread-standing.ts';
import { threadStates } from '../../host/protocol/threads.ts';
import { stateSentence } from '../../host/protocol/wording/thread-state.ts';
import { shortLine } from '../../host/threads/short-line.ts';
import { type Facts, isDue, nextChangeOf, nextExtraction, stateOf } from '../../host/threads/state.ts';
import { projectsOf } from '../../src/threads/projects.ts';

const hour = 3_600_000;
const now = 1_800_000_000_000;
const clock = { now, idle: 6 * hour, maxAge: 240 * hour, maxUnused: 720 * hour };

function facts(idleHours: number, more: { row?: object; job?: object; output?: object } = {}) {
  const updatedAt = now - idleHours * hour;
  const row = { mode: 'enabled', updatedAt, interactive: true, ...more.row };
  const output = more.output && { sourceUpdatedAt: updatedAt, lastUsage: null, ...more.output };
  return { row, job: more.job, output } as Facts;
}

describe('the state', () => {
  const done = (idleHours: number) => ({ status: 'done', doneUpTo: now - idleHours * hour });
  test.each([
    ['excluded', facts(7, { row: { mode: 'disabled' }, output: { selected: true } })],
    ['external-context', facts(7, { row: { mode: 'polluted' } })],
    ['running', facts(7, { job: { status: 'running', leaseUntil: now + 1 }, output: { selected: true } })],
    ['remembered', facts(900, { row: { archived: true }, output: { selected: true } })],
    ['extracted', facts(900, { output: { lastUsage: now - hour } })],
    ['expired', facts(721, { output: {} })],
    ['expired', facts(721, { job: done(721) })],
    ['nothing-found', facts(719, { job: done(719) })],
    ['archived', facts(7, { row: { archived: true, interactive: false } })],
    ['not-interactive', facts(7, { row: { interactive: false, empty: true } })],
    ['empty', facts(300, { row: { empty: true } })],
    ['too-old', facts(240.001)],
    ['queued', facts(240)],
    ['queued', facts(6)],
    ['active', facts(5.999)],
    ['failed', facts(7, { job: { status: 'error', triedUpTo: now - 7 * hour } })],
    ['queued', facts(7, { job: { status: 'error', triedUpTo: now - 8 * hour } })],
    ['queued', facts(7, { job: { status: 'running', leaseUntil: now } })],
  ])('is %s (case %#)', (state, given) => expect(stateOf(given, clock)).toBe(state));

  test('does not change before the moment that is given for it', () => {
    const time = fc.integer({ min: -800, max: 2 }).map((hours) => now + hours * hour);
    const soon = fc.option(fc.integer({ min: now - hour, max: now + hour }));
    const job = fc.record({
      status: fc.constantFrom('running', 'done', 'error'),
      leaseUntil: soon,
      retryAt: soon,
      retriesLeft: fc.nat(1),
      triedUpTo: time,
      doneUpTo: fc.option(time),
    });
    const output = fc.record({ sourceUpdatedAt: time, lastUsage: fc.option(time), selected: fc.boolean() });
    const more = fc.record({ job, output }, { requiredKeys: [] });
    fc.assert(
      fc.property(fc.oneof(fc.nat(10), fc.nat(800)), more, (idleHours, parts) => {
        const given = facts(idleHours, parts);
        const seenAt = (at: number) =>
          [stateOf, nextExtraction, isDue].map((judge) => judge(given, { ...clock, now: at }));
        const last = Math.min(nextChangeOf(given, clock), now + 9000 * hour) - 1;
        expect(seenAt(last)).toEqual(seenAt(now));
      }),
      { numRuns: 2000 },
    );
  });

  test.each(threadStates)('%s has a whole sentence', (state) => {
    const thread: any = { state, updatedAt: now, eligibleAt: null, queuePosition: 3, perTurn: 2 };
    expect(stateSentence(thread, now)).toMatch(/^[A-Z#][^{}]+\.$/);
  });
});

test.each([
  [false, 'user', null, 'enabled', 'pending'],
  [false, 'user', null, undefined, 'pending'],
  [false, 'user', 'this', 'polluted', 'held'],
  [false, 'user', 'this', 'enabled', 'overruled'],
  [false, 'user', 'earlier', 'enabled', 'lost'],
  [true, 'user', 'earlier', 'disabled', 'overruled'],
  [true, 'user', null, 'polluted', 'pending'],
  [true, 'user', 'this', 'polluted', 'held'],
  [true, 'rule', null, 'polluted', 'held'],
] as const)(
  'contributes=%s by %s, seen in %s database, with mode %s is %s',
  (contributes, origin, database, mode, standing) => {
    expect(standingOf({ contributes, origin, database, chosenAt: 0 }, mode, 'this')).toBe(standing);
  },
);

test('a title is one short, well-formed line, and shows no part of a secret', () => {
  const key = `ghp_${'aB3dE5gH7j'.repeat(3)}K9mN1p`;
  const text = fc.string({
    unit: fc.constantFrom('x', ' ', '\n', '\u001b', '😀', '字', '\u202e'),
    maxLength: 200,
    size: 'max',
  });
  fc.assert(
    fc.property(text, text, (before, after) => {
      const line = shortLine(`${before} ${key} ${after}`, 80);
      expect(line.length).toBeLessThanOrEqual(80);
      expect(line).not.toMatch(/[\p{Cc}\p{Cs}\u202e]|aB3/u);
    }),
  );
});

test('projects put this workspace first, and tell folders of one name apart', () => {
  const summary = (workspace: string, ...folders: string[]) =>
    projectsOf(
      folders.map((cwd): any => ({ cwd })),
      workspace,
    ).map(({ name, threads }) => `${name} ${threads.length}`);
  expect(summary('/w/app', '/a/api', '/w/app-2', '/w/app/src', '/b/api', '/w/app')).toEqual([
    'app 2',
    'a/api 1',
    'app-2 1',
    'b/api 1',
  ]);
  expect(summary('c:\\Work\\App', 'D:\\x', 'C:\\work\\app\\src')).toEqual(['App 1', 'x 1']);
  expect(summary('/empty', '/')).toEqual(['/ 1']);
});
