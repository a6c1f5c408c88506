import * as v from 'valibot';
import { causeOf, isFailure } from '../protocol/failure.ts';
import type { Quota } from '../protocol/update.ts';
import type { AppServerProcess } from './app-server-process.ts';

const usageWindow = v.nullish(v.object({ usedPercent: v.number(), resetsAt: v.nullish(v.number()) }));
const limits = v.object({
  primary: usageWindow,
  secondary: usageWindow,
  rateLimitReachedType: v.nullish(v.string()),
});
const reply = v.object({
  rateLimits: limits,
  rateLimitsByLimitId: v.nullish(v.object({ codex: v.optional(limits) })),
});

/** Has Codex ask its backend, which spends nothing. `thresholdPercent` is `min_rate_limit_remaining_percent`. */
export async function readQuota(
  codex: Pick<AppServerProcess, 'request'>,
  thresholdPercent: number,
): Promise<Quota> {
  try {
    return quotaOf(await codex.request('account/rateLimits/read', {}), thresholdPercent);
  } catch (error) {
    const cause = isFailure(error) && 'cause' in error.reason ? error.reason.cause : causeOf(error);
    return /authentication required/.test(cause) ? { kind: 'none' } : { kind: 'unknown', cause };
  }
}

/** Codex's own gate. */
function quotaOf(answer: unknown, thresholdPercent: number): Quota {
  const { rateLimits, rateLimitsByLimitId } = v.parse(reply, answer);
  const { primary, secondary, rateLimitReachedType } = rateLimitsByLimitId?.codex ?? rateLimits;
  const windows = [primary, secondary]
    .flatMap((window) => window ?? [])
    .toSorted((a, b) => b.usedPercent - a.usedPercent);
  const low = windows.filter((window) => window.usedPercent > 100 - thresholdPercent);
  const limitReached = !!rateLimitReachedType;
  const deciding = low.length > 0 || limitReached ? low : windows.slice(0, 1);
  return {
    kind: 'known',
    remainingPercent: Math.max(0, 100 - (windows[0]?.usedPercent ?? 0)),
    thresholdPercent,
    limitReached,
    blocked: limitReached || low.length > 0,
    resetsAt: Math.max(0, ...deciding.map((window) => window.resetsAt ?? 0)) * 1000 || null,
  };
}
