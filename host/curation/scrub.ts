import { makeChange } from '../changes/change.ts';
import { Draft } from '../changes/draft.ts';
import type { Plan } from '../changes/plan.ts';
import { records, revisionOf } from '../changes/record.ts';
import { lookAtStores, type StoreView } from '../changes/store-view.ts';
import { roleOf } from '../codex/file-roles.ts';
import type { StoreFile } from '../codex/store-files.ts';
import type { Call } from '../core/handlers.ts';
import type { Host } from '../core/host.ts';
import { asidePaths } from '../journal/folder.ts';
import { parseMemoryFile } from '../memories/parse.ts';
import type { Change } from '../protocol/changes.ts';
import type { Message } from '../protocol/messages.ts';
import { KnownSecrets } from '../secrets/known.ts';
import { dropLeftoverDiffs } from './forget.ts';
import { redactor } from './redact.ts';
import { rewrite } from './rewrite.ts';
import { renamer, renamesOf } from './scrub-names.ts';
import { hasSecretToScrub, type Place, secretsToScrub } from './scrub-search.ts';
import { knownThreads } from './selection.ts';
import { idsIn, isDerived, isRegenerated, type Sheet, sheetsOf, threadOf, threadRanges } from './sheets.ts';

type Holds = (bytes: Buffer) => boolean;
type NameTest = (file: string) => boolean;

/** With nothing to scrub, it takes no lock and records no change. */
export async function scrub(
  call: Call,
  only: Place[] | undefined,
  wait: number | undefined,
): Promise<{ change: Change | null; notices: Message[] }> {
  const plan = async (views: StoreView[]): Promise<Plan | undefined> => {
    const secrets = await secretsToScrub(call, views, only);
    return secrets.size > 0 ? planScrub(call.host, views, secrets) : undefined;
  };
  const isNeeded = await hasSecretToScrub(call, lookAtStores(call), only);
  const result = isNeeded ? await makeChange(call, plan, { wait }) : undefined;
  // Its copies are packed, and cut where it is damaged, so no search could show that it is clean.
  const unreached = asidePaths(call.host).map((path): Message => ({
    code: 'secret-in-damaged-journal',
    path,
  }));
  return { change: result?.change ?? null, notices: [...(result?.notices ?? []), ...unreached] };
}

/** Replaces each secret wherever it stands, and leaves the words around it. */
function planScrub(host: Host, views: StoreView[], secrets: Map<string, string>): Plan {
  const redact = redactor([...secrets.keys()]);
  const holds: Holds = (bytes) => !redact(bytes).equals(bytes);
  const known = new KnownSecrets(host, [...secrets.keys()]);
  const isNamedAfter: NameTest = (file) => known.find(file).length > 0;
  const { sheets, kept } = reachOf(host, views, holds, isNamedAfter);
  const draft = new Draft(views);
  rewrite(draft, sheets, { redact, kept });
  dropLeftoverDiffs(draft, views);
  const renames = renamesOf(host, draft, known);
  const rename = renamer(renames);
  const exclude = knownThreads(host, kept);
  const held = knownThreads(host, formerSources(host, holds, isNamedAfter));
  return {
    kind: 'scrub',
    subject: [...new Set(secrets.values())].join(', '),
    edits: draft.edits(),
    exclude: [...new Set([...exclude, ...held])],
    dropBaselines: views.map(({ version }) => version),
    renames,
    redact: (bytes) => redact(rename(bytes)),
    notices: [
      ...(exclude.length > 0 ? [{ code: 'threads-kept', count: exclude.length } as const] : []),
      { code: 'secret-remains', home: host.home },
    ],
  };
}

/**
 * The threads from which Codex would write a secret again, be it only into a recap's name, and the sheets that hold
 * one or may tell of those threads.
 */
function reachOf(
  host: Host,
  views: StoreView[],
  holds: Holds,
  isNamedAfter: NameTest,
): { sheets: Sheet[]; kept: Set<string> } {
  const isHolder = ({ file }: StoreFile, view: StoreView): boolean =>
    isNamedAfter(file) || holds(view.read(file) ?? Buffer.alloc(0));
  const holders = sheetsOf(host, views, isHolder);
  const sourcesOf = (sheet: Sheet): string[] | string =>
    (sheet.kind === 'evidence' && isNamedAfter(sheet.file) && threadOf(sheet)) ||
    threadsHolding(sheet, holds);
  const kept = new Set(holders.filter(isRegenerated).flatMap(sourcesOf));
  if (kept.size === 0) return { sheets: holders, kept };
  const isReached = (entry: StoreFile, view: StoreView): boolean =>
    isDerived({ kind: entry.role }) || idsIn(entry.text).some((id) => kept.has(id)) || isHolder(entry, view);
  return { sheets: sheetsOf(host, views, isReached), kept };
}

/** Threads that an earlier change took out along with the secret. Undoing that must not let Codex write it again. */
function formerSources(host: Host, holds: Holds, isNamedAfter: NameTest): string[] {
  const edits = records(host).flatMap((record) => (record.state === 'undoable' ? record.edits : []));
  return edits
    .filter(({ file, after }) => after === null && roleOf(file) === 'evidence')
    .map((edit) => revisionOf(host, edit))
    .flatMap(({ store, file, before }) =>
      before && (isNamedAfter(file) || holds(before))
        ? parseMemoryFile(store, file, before).header.threadIds
        : [],
    );
}

function threadsHolding(sheet: Sheet, holds: Holds): string[] {
  const whole = threadOf(sheet);
  const ranges = whole ? [{ start: 0, end: Infinity, threadId: whole }] : threadRanges(sheet);
  return ranges
    .filter(({ start, end }) => holds(sheet.bytes().subarray(start, end)))
    .map(({ threadId }) => threadId);
}
