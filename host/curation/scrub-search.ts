import { setImmediate } from 'node:timers/promises';
import { keyOf, records } from '../changes/record.ts';
import type { StoreView } from '../changes/store-view.ts';
import { baselineTexts, gitHashOf } from '../codex/baseline.ts';
import { waitingOutputs } from '../codex/waiting-outputs.ts';
import type { Call } from '../core/handlers.ts';
import type { Host } from '../core/host.ts';
import { contentOf } from '../journal/contents.ts';
import { journal } from '../journal/journal.ts';
import type { StoreVersion } from '../protocol/core.ts';
import { type FoundSecret, foundSecrets } from '../secrets/findings.ts';
import { undismissedSecrets } from '../secrets/scan.ts';

export interface Place {
  store: StoreVersion;
  file: string;
  line: number;
}

/** The secrets on the given lines or, without any, all that are not dismissed, with the rule that found each. */
export async function secretsToScrub(
  call: Call,
  views: StoreView[],
  only: Place[] | undefined,
): Promise<Map<string, string>> {
  const secrets = new Map<string, string>();
  for await (const [value, rule] of search(call, views, only)) secrets.set(value, rule);
  return secrets;
}

/** It stops at the first, which mostly spares it the old versions. */
export async function hasSecretToScrub(
  call: Call,
  views: StoreView[],
  only: Place[] | undefined,
): Promise<boolean> {
  for await (const _ of search(call, views, only)) return true;
  return false;
}

async function* search(
  { host, signal }: Call,
  views: StoreView[],
  only: Place[] | undefined,
): AsyncGenerator<[value: string, rule: string]> {
  const files = views.flatMap(({ version, files: entries }) =>
    entries.map((entry) => ({ store: version, entry })),
  );
  const isChosen = ({ finding, dismissed }: FoundSecret): boolean =>
    only?.some(
      ({ store, file, line }) => finding.store === store && finding.file === file && finding.line === line,
    ) ?? !dismissed;
  const found = await foundSecrets(host, files, signal);
  for (const { value, finding } of found.filter(isChosen)) yield [value, finding.rule];
  for (const text of only ? [] : textsOutOfSight(host, views)) {
    for (const { start, end, rule } of undismissedSecrets(host, text)) yield [text.slice(start, end), rule];
    await setImmediate(undefined, { signal });
  }
}

/** What no file shows now: Codex's waiting extractions, and old versions in its baseline and in our history. */
function* textsOutOfSight(host: Host, views: StoreView[]): Generator<string> {
  const live = views.flatMap((view) =>
    view.files.flatMap(({ file, problem }) => (problem ? [] : (view.read(file) ?? []))),
  );
  const inGit = new Set(live.map(gitHashOf));
  for (const view of views) {
    for (const { recap, raw } of waitingOutputs(host, view)) yield* [recap, raw];
    yield* baselineTexts(view.root, (hash) => !inGit.has(hash));
  }
  const liveKeys = new Set(live.map(keyOf));
  const keys = new Set(
    records(host).flatMap(({ edits }) => edits.flatMap(({ before, after }) => [before, after])),
  );
  for (const key of keys) {
    if (!liveKeys.has(key)) yield String(journal(host).read((database) => contentOf(database, key)) ?? '');
  }
}
