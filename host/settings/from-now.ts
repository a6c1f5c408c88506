import { contributionsOf, restoreContributions } from '../codex/thread-mode.ts';
import type { Call } from '../core/handlers.ts';
import type { EnablePreview } from '../protocol/settings.ts';
import { excludeThreads } from '../threads/contribute.ts';
import { minableThreads } from '../threads/minable.ts';
import type { Around } from './change.ts';
import { resolveSettings } from './resolve.ts';

export function enablePreview({ host, cwd }: Call): EnablePreview {
  return {
    days: resolveSettings(host, cwd).values.max_rollout_age_days,
    threads: minableThreads(host, cwd).length,
  };
}

/** Excludes what Codex could mine before the flag flips. Older threads are left: setting a mode can make one recent. */
export function excludingEarlierThreads(call: Call): Around {
  const { host, cwd } = call;
  return async (enable) => {
    const ids = minableThreads(host, cwd).map((thread) => thread.id);
    const before = contributionsOf(host, ids);
    try {
      const excluded = await excludeThreads(call, ids, 'from-now');
      const notices = await enable();
      const pending = excluded.filter((thread) => thread.contributes).length;
      if (pending > 0) notices.push({ code: 'exclusions-pending', count: pending });
      return ids.length > 0 ? [{ code: 'earlier-threads-excluded', count: ids.length }, ...notices] : notices;
    } catch (error) {
      await restoreContributions(host, before, { origin: 'from-now' });
      throw error;
    }
  };
}
