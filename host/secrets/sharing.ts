import { readdirSync } from 'node:fs';
import { join, relative } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { storesOf } from '../codex/stores.ts';
import { ifExists, statOf } from '../core/files.ts';
import type { Host } from '../core/host.ts';
import { journalFolder } from '../journal/folder.ts';
import type { Exposure, Mention, SharingReview } from '../protocol/secrets.ts';
import { type FileInStore, filesOfBothStores, scanStores } from './findings.ts';
import { knownSecrets } from './known.ts';
import { locator } from './locator.ts';
import { maskSlice } from './mask.ts';
import { findEmails, findHomePaths } from './personal.ts';
import type { Span } from './range.ts';

/** What someone would learn from a copy of the memory folders, or of the whole Codex home. */
export async function reviewSharing(host: Host, cwd: string, signal: AbortSignal): Promise<SharingReview> {
  const scan = await scanStores(host, cwd, signal);
  const files = filesOfBothStores(host, cwd);
  return {
    ...scan,
    homePaths: await mentionsIn(host, files, findHomePaths, signal),
    emails: await mentionsIn(host, files, findEmails, signal),
    exposures: exposuresOf(host, cwd),
  };
}

async function mentionsIn(
  host: Host,
  files: readonly FileInStore[],
  find: (text: string) => Span[],
  signal: AbortSignal,
): Promise<Mention[]> {
  const known = knownSecrets(host);
  const mentions = new Map<string, Mention>();
  for (const { store, entry } of files) {
    const locate = locator(entry.text);
    for (const span of find(entry.text)) {
      const text = maskSlice(entry.text, known.inFile(entry), span.start, span.end);
      const mention = mentions.get(text) ?? { text, count: 0, store, file: entry.file, ...locate(span) };
      mentions.set(text, { ...mention, count: mention.count + 1 });
    }
    await setImmediate(undefined, { signal });
  }
  return [...mentions.values()].toSorted((a, b) => b.count - a.count);
}

/** Goes by names alone: none of these files is opened. */
function exposuresOf(host: Host, cwd: string): Exposure[] {
  const names = ifExists(() => readdirSync(host.home)) ?? [];
  const named = (pattern: RegExp): string[] => names.filter((name) => pattern.test(name)).toSorted();
  const existing = (paths: string[]): string[] =>
    paths.filter((path) => statOf(path)).map((path) => relative(host.home, path));
  const exposures: Exposure[] = [
    { kind: 'credentials', paths: named(/^(?:auth\.json|\.credentials\.json|\.env)$/) },
    {
      kind: 'thread-logs',
      paths: named(/^(?:sessions|archived_sessions|history\.jsonl|log|shell_snapshots)$/),
    },
    { kind: 'databases', paths: named(/\.sqlite$/) },
    { kind: 'baseline', paths: existing(storesOf(host, cwd).all.map(({ root }) => join(root, '.git'))) },
    { kind: 'journal', paths: existing([journalFolder(host)]) },
  ];
  return exposures.filter(({ paths }) => paths.length > 0);
}
