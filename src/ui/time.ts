import { t } from '@vscode/l10n';
import { env } from 'vscode';

const units = [
  ['year', 365 * 86_400_000],
  ['month', 30 * 86_400_000],
  ['day', 86_400_000],
  ['hour', 3_600_000],
] as const;

/** Made on first use, since loading the language's data would double the time of activation. */
const formats = new Map<string, Intl.RelativeTimeFormat>();

/** "3 days ago" or "in 2 hours", in the user's language. */
export function relativeTime(time: number): string {
  const distance = time - Date.now();
  const [unit, length] = units.find(([, size]) => Math.abs(distance) >= size) ?? ['minute', 60_000];
  if (Math.abs(distance) < 60_000) return t('just now');
  const format = formats.get(env.language) ?? new Intl.RelativeTimeFormat(env.language);
  formats.set(env.language, format);
  return format.format(Math.trunc(distance / length), unit);
}
