import { Draft } from '../changes/draft.ts';
import type { Plan } from '../changes/plan.ts';
import type { StoreView } from '../changes/store-view.ts';
import { addTo } from '../core/collections.ts';
import type { Host } from '../core/host.ts';
import type { Tombstone } from '../journal/tombstones.ts';
import type { Part } from '../memories/parse.ts';
import type { ForgetPreview } from '../protocol/changes.ts';
import { Failure } from '../protocol/failure.ts';
import type { Message } from '../protocol/messages.ts';
import { undismissedSecrets } from '../secrets/scan.ts';
import { firstFrom, type Range, startingIn } from './ranges.ts';
import { rewrite } from './rewrite.ts';
import { keptThreads, knownThreads, type Selection } from './selection.ts';
import type { Sheet } from './sheets.ts';
import { maskedText, nestedIn, type Statement } from './statements.ts';
import { subjectOf } from './subject.ts';
import { fingerprint, wordsOf } from './words.ts';

export function previewOf(host: Host, selection: Selection): ForgetPreview {
  const { subject, matches, dropped, inSubfolders = 0 } = selection;
  const candidates = matches.map(({ statement, relation, ticked }) => {
    const { key, sheet, line } = statement;
    const nested = nestedIn(statement).map((passage) => sheet.masked({ text: passage.text, passage }));
    const text = [maskedText(statement), ...nested].join(' · ');
    return {
      key,
      store: sheet.store,
      file: sheet.file,
      line,
      text,
      relation,
      ticked,
      waiting: sheet.waiting,
    };
  });
  return {
    subject: subjectOf(subject),
    candidates,
    threads: knownThreads(host, [...dropped, ...keptThreads(selection)]),
    inSubfolders,
  };
}

export function planForget(
  host: Host,
  views: StoreView[],
  selection: Selection,
  draft = new Draft(views),
): Plan {
  const { subject, sheets, matches, dropped } = selection;
  const removed = matches.filter(({ ticked }) => ticked).map(({ statement }) => statement);
  if (removed.length === 0 && dropped.size === 0) throw new Failure({ code: 'nothing-chosen' });
  const cuts = cutsOf(removed);
  const isWholesale = !matches.some(({ relation }) => relation === 'chosen');
  if (isWholesale) for (const [sheet, ranges] of cuts) ranges.push(...emptiedParts(sheet, ranges));
  const kept = keptThreads(selection);
  rewrite(draft, sheets, { cuts, kept, dropped });
  dropLeftoverDiffs(draft, views);

  const count = knownThreads(host, kept).length;
  const notices: Message[] = count > 0 ? [{ code: 'threads-kept', count }] : [];
  notices.push({ code: 'text-remains' });
  if (removed.some(({ text }) => undismissedSecrets(host, text).length > 0))
    notices.push({ code: 'secret-unscrubbed' }, { code: 'secret-remains', home: host.home });
  return {
    kind: 'forget',
    subject: subjectOf(subject),
    edits: draft.edits(),
    exclude: knownThreads(host, [...dropped, ...kept]),
    bury: tombstonesFor(selection),
    notices,
  };
}

/** A failed consolidation leaves its diff where threads can read it. The next one writes its own. */
export function dropLeftoverDiffs(draft: Draft, views: StoreView[]): void {
  for (const { version, files } of views) {
    const leftover = files.find(({ role, problem }) => role === 'leftover' && !problem);
    if (leftover) draft.write(version, leftover.file, null);
  }
}

function cutsOf(statements: Statement[]): Map<Sheet, Range[]> {
  const cuts = new Map<Sheet, Range[]>();
  for (const statement of statements) addTo(cuts, statement.sheet, statement.range());
  return cuts;
}

/** Headings that have lost all they stood for, and whose titles would still tell of it. Codex needs the summary's own. */
function emptiedParts({ kind, parts, passages }: Sheet, cuts: Range[]): Range[] {
  if (kind !== 'durable' && kind !== 'summary') return [];
  const gone = new Set(cuts.map(({ start }) => start));
  const isEmptied = (part: Part): boolean => {
    const inside = startingIn(passages, part).filter(({ role }) => role !== 'field');
    return inside.length > 0 && inside.every(({ start }) => gone.has(start));
  };
  return parts
    .filter((part) => (kind === 'durable' || part.level > 2) && isEmptied(part))
    .map(({ start, end }) => ({ start, end: parts[firstFrom(parts, end)]?.start ?? end }));
}

/**
 * A line that the user left standing elsewhere gets no tombstone, or that copy would go next. Nor does
 * a scrap of two words, which an unrelated thread may well write again.
 */
function tombstonesFor({ statements, matches, dropped }: Selection): Tombstone[] {
  const ticked = matches.filter((match) => match.ticked);
  const removed = new Set(ticked.map(({ statement }) => statement));
  const survivors = statements.filter(
    (statement) => !removed.has(statement) && !dropped.has(statement.owner ?? ''),
  );
  const standing = new Set(survivors.map(({ plain }) => plain));
  const buried = ticked.filter(
    ({ statement: { isFact, plain }, relation }) =>
      isFact && !standing.has(plain) && (relation === 'chosen' || wordsOf(plain).length >= 3),
  );
  const facts = new Map(
    buried.map(({ statement, fact }) => [fingerprint(statement.plain), fingerprint(fact)]),
  );
  return [...facts].map(([hash, fact]) => ({ hash, fact }));
}
