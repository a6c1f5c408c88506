import { join } from 'node:path';
import type { Sandbox } from '../../scripts/sandbox/sandbox.ts';

interface Usage {
  /** Of the five-hour window. */
  usedPercent: number;
  weeklyUsedPercent?: number;
  /** Such as `workspace_member_credits_depleted`. */
  reached?: string;
}

/**
 * Signs the home in to an invented ChatGPT account, whose quota the scripted server answers for. Without
 * `usage` that lookup fails. Call it again to change the quota. Gives the times at which the windows reset.
 */
export function signInToChatGpt(home: Sandbox, usage?: Usage) {
  const claims = {
    email: 'user@example.invalid',
    exp: 4_102_444_800,
    'https://api.openai.com/auth': { chatgpt_plan_type: 'plus', chatgpt_account_id: 'account' },
  };
  const token = [{ alg: 'none' }, claims, 'unsigned']
    .map((part) => Buffer.from(JSON.stringify(part)).toString('base64url'))
    .join('.');
  const tokens = { id_token: token, access_token: token, refresh_token: 'unused', account_id: 'account' };
  home.write(
    join(home.path, 'auth.json'),
    JSON.stringify({ auth_mode: 'chatgpt', tokens, last_refresh: new Date().toISOString() }),
  );

  const primary = usageWindow(usage?.usedPercent ?? 0, 5);
  const secondary = usageWindow(usage?.weeklyUsedPercent ?? 0, 7 * 24);
  home.model.routes.set(
    '/api/codex/usage',
    usage && {
      plan_type: 'plus',
      rate_limit: {
        allowed: true,
        limit_reached: false,
        primary_window: primary,
        secondary_window: secondary,
      },
      rate_limit_reached_type: usage.reached && { type: usage.reached },
    },
  );
  return { resetsAt: primary.reset_at * 1000, weeklyResetsAt: secondary.reset_at * 1000 };
}

function usageWindow(usedPercent: number, hours: number) {
  const seconds = hours * 3600;
  return {
    used_percent: usedPercent,
    limit_window_seconds: seconds,
    reset_after_seconds: seconds,
    reset_at: Math.floor(Date.now() / 1000) + seconds,
  };
}
