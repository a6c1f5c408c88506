import type { Draft } from '../changes/draft.ts';
import { keepResource } from '../changes/resources.ts';
import { overfills } from '../changes/summary.ts';
import { fileReferences } from '../memories/references.ts';
import { type Range, without } from './ranges.ts';
import { isDerived, isRegenerated, keptFile, type Sheet, threadOf, threadRanges } from './sheets.ts';

/** What is to leave the stores. */
interface Removal {
  /** The bytes that go, by sheet. */
  cuts?: ReadonlyMap<Sheet, Range[]>;
  /** Takes what is unwanted out of any text. */
  redact?: (bytes: Buffer) => Buffer;
  /** Threads that are excluded while the rest of their recaps is kept. */
  kept: ReadonlySet<string>;
  /** Threads of which nothing is kept. */
  dropped?: ReadonlySet<string>;
}

/**
 * Edits every sheet. Codex would rewrite an edited recap from its database, so the recap of a thread
 * that loses a line moves to our resources, along with its part of the raw memories.
 */
export function rewrite(draft: Draft, sheets: Sheet[], removal: Removal): void {
  const moves = new Map(
    sheets.flatMap((sheet) => {
      const thread = sheet.kind === 'evidence' ? threadOf(sheet) : undefined;
      return thread && removal.kept.has(thread) ? [[sheet.file, keptFile(thread, 'recap')]] : [];
    }),
  );
  // A later copy replaces an earlier one: Codex's recap is newer than a copy that we kept, and its database newer still.
  const age = (sheet: Sheet): number => Number(isRegenerated(sheet)) + Number(sheet.waiting);
  for (const sheet of sheets.toSorted((a, b) => age(a) - age(b))) rewriteSheet(draft, sheet, removal, moves);
}

function rewriteSheet(draft: Draft, sheet: Sheet, removal: Removal, moves: Map<string, string>): void {
  const { cuts, redact = (bytes) => bytes, kept, dropped } = removal;
  const { store, file } = sheet;
  const own = cuts?.get(sheet) ?? [];
  const edited = (more: Range[] = []): Buffer => redact(without(sheet.bytes(), [...own, ...more]));
  const thread = threadOf(sheet) ?? '';
  const moving = isRegenerated(sheet) && kept.has(thread);

  if (moving) keepResource(draft, store, sheet.waiting ? file : keptFile(thread, 'recap'), edited());
  if (sheet.waiting) return;
  if (moving || dropped?.has(thread) || isEmptiedNote(sheet, own)) return draft.write(store, file, null);

  const leaving = threadRanges(sheet).filter(({ threadId }) => kept.has(threadId) || dropped?.has(threadId));
  for (const { start, end, threadId } of leaving.filter((range) => kept.has(range.threadId))) {
    const part = edited([
      { start: 0, end: start },
      { start: end, end: Infinity },
    ]);
    keepResource(draft, store, keptFile(threadId, 'raw'), repointed(part, moves));
  }
  const cites = isDerived(sheet) && moves.size > 0;
  if (own.length === 0 && leaving.length === 0 && !cites && !removal.redact) return;
  const bytes = edited(leaving);
  const linked = cites ? repointed(bytes, moves) : bytes;
  draft.write(store, file, overfills(file, linked, bytes) ? bytes : linked);
}

function isEmptiedNote({ kind, passages }: Sheet, cuts: Range[]): boolean {
  const isCut = ({ start, end }: Range): boolean => cuts.some((cut) => cut.start <= start && end <= cut.end);
  return kind === 'note' && cuts.length > 0 && passages.every(isCut);
}

export function repointed(bytes: Buffer, moves: Map<string, string>): Buffer {
  const text = bytes.toString('latin1');
  let result = '';
  let position = 0;
  for (const { file, index, length } of fileReferences(text)) {
    const moved = moves.get(file);
    if (!moved) continue;
    result += text.slice(position, index) + moved;
    position = index + length;
  }
  return Buffer.from(result + text.slice(position), 'latin1');
}
