import { userLocale } from './language.ts';

/** The time of day, with the date unless it is today, and with the year unless that is this one. */
export function clockTime(time: number, now = Date.now()): string {
  const [date, today] = [new Date(time), new Date(now)];
  if (date.toDateString() === today.toDateString())
    return date.toLocaleTimeString(userLocale(), { timeStyle: 'short' });
  return date.toLocaleString(userLocale(), {
    year: date.getFullYear() === today.getFullYear() ? undefined : 'numeric',
    month: 'short',
    day: 'numeric',
    hour: 'numeric',
    minute: '2-digit',
  });
}
