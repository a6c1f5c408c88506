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
  const staying = new Set(['', ...revisions.flatMap(({ after }) => textLines(after))]);
  const erased = new Set([subject]);
  for (const { store, file, before } of revisions) {
    const lines = textLines(before);
    if (!before || lines.every((line) => staying.has(line))) continue;
    const { passages, parts } = parseMemoryFile(store, file, before);
    const titles = parts.filter(({ title, level }) => level === 1 || title.includes(':'));
    const said = [
      ...passages.filter(({ role }) => role !== 'source'),
      ...titles.map(({ line, title }) => ({ line, endLine: line, text: title })),
    ];
    for (const { line, endLine, text } of said) {
      const gone = lines.slice(line - 1, endLine).filter((one) => !staying.has(one));
      for (const one of gone) erased.add(one);
      if (gone.length > 0 && gone[0] === lines[line - 1]) erased.add(subjectOf(text));
    }
  }
  return (line) => erased.has(line) && !staying.has(line);
}

function textLines(bytes: Buffer | null): string[] {
  return bytes ? linesOf(bytes).map((line) => textOf(bare(line))) : [];
}
