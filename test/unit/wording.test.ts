import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test } from 'vitest';
import { say } from '../../host/protocol/messages.ts';
import { archiveTooLarge } from '../../host/protocol/transfer.ts';
import { useLanguage } from '../../host/protocol/wording/language.ts';
import { clockTime } from '../../host/protocol/wording/time.ts';
import { readBundle } from '../../scripts/l10n/bundles.ts';
import { projectRoot } from '../../scripts/lib/paths.ts';
import { relativeTime } from '../../src/ui/time.ts';

const day = 86_400_000;

afterEach(() => useLanguage('en'));

test('no code has two sentences, of which one would never be said', async () => {
  const folder = join(projectRoot, 'host', 'protocol', 'wording');
  const modules = await Promise.all(readdirSync(folder).map((file) => import(join(folder, file))));
  const codes = modules
    .flatMap((module) => Object.entries<object>(module))
    .flatMap(([name, table]) => (name.endsWith('Messages') ? Object.keys(table) : []));
  expect(codes).toContain('disk-full');
  expect(codes.filter((code, index) => codes.indexOf(code) !== index)).toEqual([]);
});

test('what an English host sends is said wholly in the reader’s language', () => {
  const message = { code: 'cancelled', because: archiveTooLarge().reason } as const;
  useLanguage('ko', readBundle('ko'));
  expect(say(message)).toContain('20000');
  expect(say(message)).not.toMatch(/[a-z]/);
});

test('a time names its day unless that is today, and its year unless that is this one', () => {
  useLanguage('en');
  const now = new Date(2027, 5, 10, 12).getTime();
  const said = [0, 1, 365].map((days) => clockTime(now - days * day, now).replaceAll(/\s/g, ' '));
  expect(said).toEqual(['12:00 PM', 'Jun 9, 12:00 PM', 'Jun 10, 2026, 12:00 PM']);
});

test.each([
  ['en', '3 days ago'],
  ['ko', '3일 전'],
  ['zh-cn', '3天前'],
])('an age in %s is %s', (language, text) => {
  useLanguage(language);
  expect(relativeTime(Date.now() - 3.5 * day)).toBe(text);
});
