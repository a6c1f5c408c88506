import type { Job } from '../codex/thread-jobs.ts';
import type { ExtractionFailure, FailureCause } from '../protocol/threads.ts';
import { shortLine } from './short-line.ts';

/** Codex stores whatever the provider or the system said. The first match decides. */
const causes: [FailureCause, RegExp][] = [
  ['too-long', /context.(?:window|length)|too (?:long|large)|too many tokens|(?:status|http):? 413\b/i],
  ['quota', /(?:usage|rate).limit|quota|too many requests|(?:status|http):? (?:402|429)\b/i],
  [
    'model',
    /model.not.found|(?:unknown|unsupported|invalid|no such).model|model\b.{0,80}(?:does not exist|not (?:found|supported))/i,
  ],
  ['sign-in', /unauthori[sz]ed|forbidden|api.key|(?:refresh|access) token|(?:status|http):? 40[13]\b/i],
  ['capacity', /capacity|overloaded|high demand|unavailable|(?:status|http):? 5\d\d\b/i],
  ['connection', /stream (?:disconnected|closed)|connection|time[d ]*out|error sending request|network/i],
  ['log-unreadable', /os error|rollout (?:file|path)|session file|no rollout/i],
  ['bad-answer', /at line \d+ column \d+|(?:missing|unknown) field/i],
];

export function causeOfError(error: string): FailureCause {
  return causes.find(([, pattern]) => pattern.test(error))?.[0] ?? 'unknown';
}

export function failureOf(job: Job): ExtractionFailure {
  const error = job.error ?? '';
  return { cause: causeOfError(error), detail: shortLine(error, 300), final: job.retriesLeft <= 0 };
}
