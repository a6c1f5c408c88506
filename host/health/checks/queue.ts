import { nextConsolidationAt } from '../../codex/thread-jobs.ts';
import { memoryKeys } from '../../protocol/config-keys.ts';
import { clamped } from '../../protocol/config-values.ts';
import type { Finding } from '../../protocol/health.ts';
import type { Message } from '../../protocol/messages.ts';
import type { Thread } from '../../protocol/threads.ts';
import { type Exam, idsOf } from '../exam.ts';
import { setFix } from '../fixes.ts';

const day = 86_400_000;
/** Codex counts no messages, so the pace is a guess: this many a day, or one for each thread of the last week. */
const leastMessagesPerDay = 5;

export function checkBacklog(exam: Exam): Finding[] {
  if (!exam.generates) return [];
  const { threads, now } = exam;
  const { max_rollouts_per_startup: perTurn, max_rollout_age_days: days } = exam.settings.values;
  const pace = Math.max(
    leastMessagesPerDay,
    threads.filter(({ updatedAt }) => updatedAt > now - 7 * day).length / 7,
  );
  const neededPerTurn = ({ queuePosition = 0, updatedAt }: Thread): number =>
    queuePosition / Math.max(1, Math.floor((pace * (updatedAt + days * day - now)) / day));
  const late = threads.filter((thread) => neededPerTurn(thread) > perTurn);
  const oldest = late.at(-1);
  if (!oldest) return [];
  const needed = Math.ceil(late.reduce((most, thread) => Math.max(most, neededPerTurn(thread)), 0));
  const raised = clamped(memoryKeys.max_rollouts_per_startup, needed);
  return [
    {
      code: 'backlog',
      severity: 'warning',
      message: { code: 'doctor-backlog', count: late.length, perTurn, until: oldest.updatedAt + days * day },
      threadIds: idsOf(late),
      fix: raised === perTurn ? { kind: 'update' } : setFix(exam, 'max_rollouts_per_startup', raised),
    },
  ];
}

/** What Codex does next, and when. It has no timer, so each step waits for a message. */
export function checkNextSteps(exam: Exam): Finding[] {
  if (!exam.generates) return [];
  const { max_rollouts_per_startup: perTurn, min_rollout_idle_hours: hours } = exam.settings.values;
  const ready = exam.threads.filter((thread) => thread.queuePosition);
  const waiting = exam.threads.filter((thread) => !thread.queuePosition && thread.eligibleAt !== null);
  const first = waiting.reduce((time, { eligibleAt }) => Math.min(time, eligibleAt ?? time), Infinity);
  const consolidationAt = nextConsolidationAt(exam.extractions.consolidation);
  const until = exam.isPast(consolidationAt) ? null : consolidationAt;
  const recaps = exam.unconsolidated;
  const steps = [
    ...step(ready, { code: 'doctor-next-extraction', count: ready.length, perTurn }),
    ...step(waiting, { code: 'doctor-next-eligible', count: waiting.length, until: first }),
    ...step(recaps, { code: 'doctor-next-consolidation', count: recaps.length, until }),
  ];
  if (steps.length > 0 || exam.threads.some(({ state }) => state === 'running')) return steps;
  return [{ code: 'up-next', severity: 'info', message: { code: 'doctor-nothing-due', hours } }];
}

function step(threads: readonly Thread[], message: Message): Finding[] {
  if (threads.length === 0) return [];
  const threadIds = idsOf(threads);
  return [
    { code: 'up-next', severity: 'info', message, threadIds, fix: { kind: 'show-threads', threadIds } },
  ];
}
