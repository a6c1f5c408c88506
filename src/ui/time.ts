import { t } from '@vscode/l10n';
import { userLocale } from '../../host/protocol/wording/language.ts';

const units = [
  ['year', 365 * 86_400_000],
  ['month', 30 * 86_400_000],
  ['day', 86_400_000],
  ['hour', 3_600_000],
] as const;

/** "3 days ago" or "in 2 hours", in the user's language. */
export function relativeTime(time: number): string {
  const distance = time - Date.now();
  const [unit, length] = units.find(([, size]) => Math.abs(distance) >= size) ?? ['minute', 60_000];
  if (Math.abs(distance) < 60_000) return t('just now');
  return new Intl.RelativeTimeFormat(userLocale()).format(Math.trunc(distance / length), unit);
}
