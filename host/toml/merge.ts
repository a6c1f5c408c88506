import {
  type Entry,
  entryAt,
  type Outline,
  outlineOf,
  type Scope,
  type Span,
  startsWith,
} from './outline.ts';
import { type KeyPath, offsetOfLine, parseToml, pathId } from './parse.ts';
import {
  addInline,
  applySplices,
  insertion,
  keyText,
  lineEnd,
  lineEnding,
  removeKey,
  type Splice,
  withOwnLine,
} from './splice.ts';

/** A `[table]` that the text has declared before. */
export interface Repeat {
  path: KeyPath;
  /** Whether the two give some key different values. */
  disagrees: boolean;
  /** The text with the later table's keys and comments moved into the earlier one. */
  merged: (keep: 'earlier' | 'later') => string;
}

interface Part {
  text: string;
  outline: Outline;
}

/** The repeated table whose header starts the line at `offset`, the text's first fault. Undefined if it can't be merged. */
export function repeatAt(text: string, offset: number): Repeat | undefined {
  const head = validStart(text.slice(0, offset));
  const tail = validStart(text.slice(offset));
  const table = tail.outline.scopes[1];
  if (head.text.length < offset || table?.node.type !== 'TOMLTable' || table.node.loc.start.line > 1)
    return undefined;

  const end = lineEnd(tail.text, table.node.range[1]);
  const section = { ...tail, text: tail.text.slice(0, end) };
  const clashes = table.entries.flatMap((later) => {
    const earlier = entryAt(head.outline, later.path);
    return earlier ? [{ earlier, later }] : [];
  });
  const join = (keep: 'earlier' | 'later'): string => {
    const values = clashes.map(({ earlier, later }) => ({
      span: earlier.node.value.range,
      text: valueText(tail, later),
    }));
    const { splices, left } = move(
      head,
      section,
      table,
      clashes.map(({ later }) => later),
    );
    return applySplices(head.text, [...splices, ...(keep === 'later' ? values : [])]) + left;
  };
  if (parseToml(join('later')).problem) return undefined;
  const rest = text.slice(offset + end).replace(/^\r?\n/, '');
  return {
    path: table.path,
    disagrees: clashes.some(({ earlier, later }) => valueText(head, earlier) !== valueText(tail, later)),
    merged: (keep) => withoutDoubleGap(join(keep), rest),
  };
}

/** What to add to the head, and what of the section stays in its place. */
function move(
  head: Part,
  section: Part,
  table: Scope,
  clashing: Entry[],
): { splices: Splice[]; left: string } {
  const ending = lineEnding(head.text);
  const moving = table.entries.filter((entry) => !clashing.includes(entry));
  const header: Span = [
    table.node.range[0],
    section.outline.tokens.find(({ value }) => value === ']')?.range[1] ?? 0,
  ];
  const body = (gone: Entry[], more: Splice[] = []): string => {
    const removals = gone.flatMap((entry) => removeKey(section.text, section.outline, entry));
    const splices = [{ span: withOwnLine(section.text, header), text: '' }, ...removals, ...more];
    return applySplices(section.text, splices).trimEnd();
  };

  const earlier = head.outline.scopes.find((scope) => pathId(scope.path) === pathId(table.path));
  if (earlier?.node.type === 'TOMLInlineTable') {
    const pairs = moving.map((entry) => section.text.slice(...entry.node.range)).join(', ');
    const comments = body(table.entries);
    return { splices: pairs ? [addInline(earlier, pairs)] : [], left: comments && comments + ending };
  }
  // Without a header, the earlier table is made of dotted keys.
  const dotted = earlier
    ? undefined
    : head.outline.entries.findLast(
        ({ path, scope }) => startsWith(path, table.path) && scope.path.length < table.path.length,
      );
  const prefix = dotted ? `${keyText(table.path.slice(dotted.scope.path.length))}.` : '';
  const lines = body(
    clashing,
    moving.map((entry) => insertion(entry.node.range[0], prefix)),
  );
  const anchor = (earlier ?? dotted)?.node.range[1];
  if (anchor === undefined) return { splices: [], left: section.text };
  return { splices: lines ? [insertion(lineEnd(head.text, anchor), ending + lines)] : [], left: '' };
}

/** The text up to the line of its first fault. */
function validStart(text: string): Part {
  const { problem } = parseToml(text);
  if (!problem) return { text, outline: outlineOf(text) };
  return validStart(text.slice(0, Math.min(offsetOfLine(text, problem.line), text.length - 1)));
}

function valueText(part: Part, entry: Entry): string {
  return part.text.slice(...entry.node.value.range);
}

function withoutDoubleGap(before: string, after: string): string {
  return after === '' || /^\r?\n/.test(after) ? before.replace(/(?<=\n)\r?\n$/, '') + after : before + after;
}
