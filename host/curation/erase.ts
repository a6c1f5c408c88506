import { type ChangeRecord, changeOf, records, revisionOf } from '../changes/record.ts';
import { bare, bytesOf, linesOf, textOf } from '../changes/lines.ts';
import type { Host } from '../core/host.ts';
import { dropOldContents, rewriteHistory } from '../journal/history.ts';
import { journal } from '../journal/journal.ts';
import { takeTurn } from '../journal/turn.ts';
import { parseMemoryFile } from '../memories/parse.ts';
import type { Change } from '../protocol/changes.ts';
import { Failure } from '../protocol/failure.ts';
import { subjectOf } from './subject.ts';

/** Gives up a change's undo. Other changes hold versions of the same files, so its lines leave those too. */
export function eraseCopy(host: Host, id: string): Promise<Change> {
  const erasable = (): ChangeRecord => {
    const record = records(host).find((other) => other.id === id);
    if (!record) throw new Failure({ code: 'change-not-found', id });
    if (!changeOf(record).erasable) throw new Failure({ code: 'nothing-to-erase', id });
    return record;
  };
  erasable();
  return takeTurn(host, () => {
    const record = erasable();
    const isErased = removedBy(host, record);
    journal(host).write((database) => {
      dropOldContents(database, id);
      rewriteHistory(database, (bytes) =>
        bytesOf(linesOf(bytes).filter((line) => !isErased(textOf(bare(line))))),
      );
    });
    return changeOf({ ...record, state: 'erased', subject: '' });
  });
}

/** Knows the lines that a change took out and put nowhere else, also where they stand as another change's subject. */
function removedBy(host: Host, { edits, subject }: ChangeRecord): (line: string) => boolean {
  const revisions = edits.map((edit) => revisionOf(host, edit));
  const linesIn = (bytes: Buffer | null): string[] =>
    bytes ? linesOf(bytes).map((line) => textOf(bare(line))) : [];
  const textsIn = (side: 'before' | 'after'): { lines: string[]; text: string }[] =>
    revisions.flatMap((revision) => {
      const bytes = revision[side] ?? Buffer.alloc(0);
      const lines = linesIn(bytes);
      const { passages, parts } = parseMemoryFile(revision.store, revision.file, bytes);
      return [
        ...passages
          .filter(({ role }) => role !== 'source')
          .map(({ line, endLine, text }) => ({ lines: lines.slice(line - 1, endLine), text })),
        ...parts
          .filter(({ title, level }) => level === 1 || title.includes(':'))
          .map(({ line, title }) => ({ lines: lines.slice(line - 1, line), text: title })),
      ];
    });
  const staying = textsIn('after');
  const stayingTexts = new Set(staying.map(({ text }) => text));
  const stayingLines = new Set(['', ...staying.flatMap(({ lines }) => lines)]);
  const gone = textsIn('before').filter(({ text }) => !stayingTexts.has(text));
  const erased = new Set([subject, ...gone.flatMap(({ lines, text }) => [...lines, subjectOf(text)])]);
  return (line) => erased.has(line) && !stayingLines.has(line);
}
