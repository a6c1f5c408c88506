import { setImmediate } from 'node:timers/promises';
import { Draft } from '../changes/draft.ts';
import type { Plan } from '../changes/plan.ts';
import { keyOf, records, revisionOf } from '../changes/record.ts';
import type { StoreView } from '../changes/store-view.ts';
import { baselineTexts, gitHashOf } from '../codex/baseline.ts';
import { roleOf } from '../codex/file-roles.ts';
import { waitingOutputs } from '../codex/waiting-outputs.ts';
import type { Call } from '../core/handlers.ts';
import type { Host } from '../core/host.ts';
import { contentOf } from '../journal/contents.ts';
import { journal } from '../journal/journal.ts';
import { parseMemoryFile } from '../memories/parse.ts';
import type { StoreVersion } from '../protocol/core.ts';
import { type FoundSecret, foundSecrets } from '../secrets/findings.ts';
import { undismissedSecrets } from '../secrets/scan.ts';
import { dropLeftoverDiffs } from './forget.ts';
import { redactor } from './redact.ts';
import { rewrite } from './rewrite.ts';
import { knownThreads } from './selection.ts';
import { isRegenerated, type Sheet, sheetsOf, threadOf, threadRanges } from './sheets.ts';

interface Place {
  store: StoreVersion;
  file: string;
  line: number;
}

/** The secrets on the given lines or, without any, all that are not dismissed, with the rule that found each. */
export async function secretsToScrub(
  { host, signal }: Call,
  views: StoreView[],
  only: Place[] | undefined,
): Promise<Map<string, string>> {
  const files = views.flatMap(({ version, files: entries }) =>
    entries.map((entry) => ({ store: version, entry })),
  );
  const found = await foundSecrets(host, files, signal);
  const isChosen = ({ finding, dismissed }: FoundSecret): boolean =>
    only?.some(
      ({ store, file, line }) => finding.store === store && finding.file === file && finding.line === line,
    ) ?? !dismissed;
  const secrets = new Map(found.filter(isChosen).map(({ value, finding }) => [value, finding.rule]));
  for (const text of only ? [] : textsOutOfSight(host, views)) {
    for (const { start, end, rule } of undismissedSecrets(host, text))
      secrets.set(text.slice(start, end), rule);
    await setImmediate(undefined, { signal });
  }
  return secrets;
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

/** Replaces each secret wherever it stands, and leaves the words around it. */
export function planScrub({ host }: Call, views: StoreView[], secrets: Map<string, string>): Plan {
  const sheets = sheetsOf(host, views);
  const redact = redactor([...secrets.keys()]);
  const kept = new Set(sheets.filter(isRegenerated).flatMap((sheet) => threadsHolding(sheet, redact)));
  const draft = new Draft(views);
  rewrite(draft, sheets, { redact, kept });
  dropLeftoverDiffs(draft, views);
  const exclude = knownThreads(host, kept);
  const held = knownThreads(host, formerSources(host, redact));
  return {
    kind: 'scrub',
    subject: [...new Set(secrets.values())].join(', '),
    edits: draft.edits(),
    exclude: [...new Set([...exclude, ...held])],
    dropBaselines: views.map(({ version }) => version),
    redact,
    notices: [
      ...(exclude.length > 0 ? [{ code: 'threads-kept', count: exclude.length } as const] : []),
      { code: 'secret-remains', home: host.home },
    ],
  };
}

/** Threads that an earlier change took out along with the secret. Undoing that must not let Codex write it again. */
function formerSources(host: Host, redact: (bytes: Buffer) => Buffer): string[] {
  const edits = records(host).flatMap((record) => (record.state === 'undoable' ? record.edits : []));
  return edits
    .filter(({ file, after }) => after === null && roleOf(file) === 'evidence')
    .map((edit) => revisionOf(host, edit))
    .flatMap(({ store, file, before }) =>
      before && !redact(before).equals(before) ? parseMemoryFile(store, file, before).header.threadIds : [],
    );
}

function threadsHolding(sheet: Sheet, redact: (bytes: Buffer) => Buffer): string[] {
  const holds = (bytes: Buffer): boolean => !redact(bytes).equals(bytes);
  const whole = threadOf(sheet);
  const ranges = whole ? [{ start: 0, end: Infinity, threadId: whole }] : threadRanges(sheet);
  return ranges
    .filter(({ start, end }) => holds(sheet.bytes().subarray(start, end)))
    .map(({ threadId }) => threadId);
}
