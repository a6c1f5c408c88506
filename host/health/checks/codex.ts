import { isTooOld, oldestSupportedCodex } from '../../codex/version.ts';
import { look } from '../../core/files.ts';
import type { Finding } from '../../protocol/health.ts';
import { shortLine } from '../../threads/short-line.ts';
import type { Answers } from '../ask-codex.ts';
import type { Exam } from '../exam.ts';
import { setFix } from '../fixes.ts';

export function checkCodex({ codex }: Answers): Finding[] {
  if (!codex) {
    const fix = { kind: 'locate-codex' } as const;
    return [{ code: 'codex-missing', severity: 'error', message: { code: 'codex-missing' }, fix }];
  }
  if (!codex.version || !isTooOld(codex.version)) return [];
  const message = { code: 'codex-too-old', version: codex.version, oldest: oldestSupportedCodex } as const;
  return [{ code: 'codex-too-old', severity: 'error', message }];
}

export function checkHome({ host }: Exam): Finding[] {
  if (look(host.home)?.isDirectory()) return [];
  const message = { code: 'doctor-no-home', home: host.home } as const;
  return [{ code: 'no-home', severity: 'warning', message, fix: { kind: 'locate-codex' } }];
}

export function checkQuota(exam: Exam, { quota }: Answers): Finding[] {
  if (!exam.generates || !quota || quota.kind === 'none') return [];
  if (quota.kind === 'unknown') {
    const message = { code: 'doctor-quota-unknown', cause: shortLine(quota.cause, 200) } as const;
    return [{ code: 'quota-unknown', severity: 'warning', message }];
  }
  if (!quota.blocked) return [];
  const { limitReached, remainingPercent, thresholdPercent, resetsAt: until } = quota;
  // Half of what is left, or the next few messages would close the gate again.
  const lower = Math.floor(remainingPercent / 2);
  return [
    {
      code: 'quota-low',
      severity: 'warning',
      message: { code: 'doctor-quota-paused' },
      detail: limitReached
        ? { code: 'update-limit-reached', until }
        : { code: 'update-quota-low', remainingPercent, thresholdPercent, until },
      fix: limitReached || lower === 0 ? undefined : setFix(exam, 'min_rate_limit_remaining_percent', lower),
    },
  ];
}
