import { hashOf } from '../journal/contents.ts';
import type { Part, Passage } from '../memories/parse.ts';
import { type Range, rangeAt, startingIn } from './ranges.ts';
import { type Sheet, threadOf, threadRanges } from './sheets.ts';
import { plain } from './words.ts';

/** Something that a sheet says and that can be taken out of it: a passage, or the words of a title. */
export interface Statement {
  key: string;
  sheet: Sheet;
  line: number;
  text: string;
  plain: string;
  /** Absent for a title. */
  passage?: Passage;
  /** A fact in its own right, not a title, a keyword list or a field that may mention one. */
  isFact: boolean;
  /** The thread whose recap or raw memories it stands in. */
  owner?: string;
  /** Within one scope, two different lines are mostly two different facts. */
  scope: string;
  /** The bytes that go, worked out only for what is removed. */
  range(): Range;
}

/** Without these lines, nobody could tell whose a recap is or what a skill is called. */
const structuralField =
  /^(?:thread_id|updated_at|rollout_path|rollout_summary_file|cwd|git_branch|applies_to|name):/;
const taskTitle = /^(Task(?: Group| \d+)): */;

export function statementsOf(sheets: Sheet[]): Statement[] {
  return sheets.filter(({ kind }) => kind !== 'instructions').flatMap(statementsIn);
}

function statementsIn(sheet: Sheet): Statement[] {
  const [whole, threads] = [threadOf(sheet), threadRanges(sheet)];
  const ownerAt = (offset: number): string | undefined => rangeAt(threads, offset)?.threadId ?? whole;
  const groups = sheet.parts.filter(({ level }) => level === 1 && sheet.kind === 'durable');
  const place = `${sheet.waiting ? 'waiting/' : ''}${sheet.store}/${sheet.file}`;
  const fromPassage = (passage: Passage): Statement => {
    const { id, line, text, role, start } = passage;
    const owner = ownerAt(start);
    const scope = `${place}#${owner ?? rangeAt(groups, start)?.line ?? ''}`;
    const key = sheet.waiting ? `w${id}` : id;
    return {
      key,
      sheet,
      line,
      text,
      plain: plain(text),
      passage,
      isFact: role === 'fact',
      owner,
      scope,
      range: () => passage,
    };
  };
  const fromTitle = (part: Part): Statement => {
    const text = part.title.replace(taskTitle, '');
    const key = `t${hashOf(`${place}:${part.line}:${text}`).slice(0, 12)}`;
    const range = (): Range => titleRange(sheet, part);
    return {
      key,
      sheet,
      line: part.line,
      text,
      plain: plain(text),
      isFact: false,
      owner: ownerAt(part.start),
      scope: place,
      range,
    };
  };
  return [
    ...sheet.passages
      .filter(({ role, text }) => role !== 'field' || !structuralField.test(text))
      .map(fromPassage),
    ...sheet.parts
      .filter(({ title, level }) => taskTitle.test(title) || (level === 1 && sheet.kind !== 'recent'))
      .map(fromTitle),
  ];
}

/** `## Task 1` stays, because bullets refer to it; any other title goes with its line. */
function titleRange(sheet: Sheet, { start, title }: Part): Range {
  const bytes = sheet.bytes();
  const lineFeed = bytes.indexOf('\n', start);
  const end = lineFeed === -1 ? bytes.length : lineFeed + 1;
  if (!taskTitle.test(title)) return { start, end };
  const lineEnd = lineFeed === -1 ? 0 : bytes[lineFeed - 1] === 0x0d ? 2 : 1;
  return { start: bytes.indexOf(':', start), end: end - lineEnd };
}

export function maskedText(statement: Statement): string {
  return statement.sheet.masked(statement);
}

/** The passages nested in a bullet, which go with it. */
export function nestedIn({ passage, sheet }: Statement): Passage[] {
  return passage ? startingIn(sheet.passages, { start: passage.start + 1, end: passage.end }) : [];
}
