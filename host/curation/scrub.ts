import { Draft } from '../changes/draft.ts';
import type { Plan } from '../changes/plan.ts';
import { records, revisionOf } from '../changes/record.ts';
import type { StoreView } from '../changes/store-view.ts';
import { roleOf } from '../codex/file-roles.ts';
import type { Call } from '../core/handlers.ts';
import type { Host } from '../core/host.ts';
import { parseMemoryFile } from '../memories/parse.ts';
import type { StoreVersion } from '../protocol/core.ts';
import { foundSecrets } from '../secrets/findings.ts';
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

/** The secrets on the given lines, or all that the user has not dismissed, with the rule that found each. */
export async function secretsToScrub(
  { host, signal }: Call,
  views: StoreView[],
  only: Place[] | undefined,
): Promise<Map<string, string>> {
  const files = views.flatMap(({ version, files: entries }) =>
    entries.map((entry) => ({ store: version, entry })),
  );
  const found = await foundSecrets(host, files, signal);
  const chosen = found.filter(({ finding, dismissed }) =>
    only
      ? only.some(
          ({ store, file, line }) =>
            finding.store === store && finding.file === file && finding.line === line,
        )
      : !dismissed,
  );
  return new Map(chosen.map(({ value, finding }) => [value, finding.rule]));
}

/** Replaces each secret wherever it stands, and leaves the words around it. */
export function planScrub(
  { host }: Call,
  views: StoreView[],
  secrets: Map<string, string>,
  all: boolean,
): Plan {
  const sheets = sheetsOf(host, views);
  const waiting = sheets.filter((sheet) => all && sheet.waiting).map((sheet) => sheet.bytes().toString());
  const unlisted = waiting.flatMap((text) =>
    undismissedSecrets(host, text).map(({ start, end }) => text.slice(start, end)),
  );
  const redact = redactor([...secrets.keys(), ...unlisted]);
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
