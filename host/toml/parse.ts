import { parse, TomlError } from 'smol-toml';
import type { ConfigFault } from '../protocol/wording/settings.ts';

export type Table = { [key: string]: unknown };
export type KeyPath = readonly string[];

/** Why a text is not TOML. Lines and columns count from 1. `cause` never quotes the text, which may hold secrets. */
export interface TomlProblem {
  line: number;
  column: number;
  cause: string;
  fault?: ConfigFault;
}

export interface ParsedToml {
  /** With a problem, what could still be read. */
  table: Table;
  /** The paths, as `pathId` gives them, of floats such as `6.0`, which JavaScript can't tell from integers. */
  floats: ReadonlySet<string>;
  problem?: TomlProblem;
}

const maxDepth = 80;

export function isTable(value: unknown): value is Table {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Date);
}

export function valueAt(table: Table, path: KeyPath): unknown {
  return path.reduce<unknown>(
    (at, key) => (isTable(at) && Object.hasOwn(at, key) ? at[key] : undefined),
    table,
  );
}

export function pathId(path: KeyPath): string {
  return path.join('\0');
}

/** Tables merge key by key; any other value of `higher` replaces that of `lower`. */
export function mergeTables(lower: Table, higher: Table): Table {
  const merged = Object.entries(higher).map(([key, value]): [string, unknown] => {
    const below = valueAt(lower, [key]);
    return [key, isTable(value) && isTable(below) ? mergeTables(below, value) : value];
  });
  return { ...lower, ...Object.fromEntries(merged) };
}

/** Always yields a result. */
export function parseToml(text: string): ParsedToml {
  const parsed = attempt(text);
  return parsed.problem ? { ...parsed, table: salvage(text) } : parsed;
}

function attempt(text: string): ParsedToml {
  const floats = new Set<string>();
  try {
    return { table: plainTable(parse(text, { integersAsBigInt: true, maxDepth }), [], floats), floats };
  } catch (error) {
    return { table: {}, floats, problem: problemOf(error) };
  }
}

function problemOf(error: unknown): TomlProblem {
  if (error instanceof RangeError)
    return { line: 1, column: 1, cause: 'Too deep.', fault: { kind: 'too-deep' } };
  if (!(error instanceof TomlError)) throw error;
  const reason = /^(?:Invalid TOML document: )?(.*)/.exec(error.message)?.[1] ?? '';
  const problem = { line: error.line, column: error.column, cause: `${reason.replace(/\.$/, '')}.` };
  if (reason.includes('redefine')) return { ...problem, fault: { kind: 'defined-twice' } };
  return reason.includes('excessively nested') ? { ...problem, fault: { kind: 'too-deep' } } : problem;
}

function plainTable(table: Table, path: KeyPath, floats: Set<string>): Table {
  return Object.fromEntries(
    Object.entries(table).map(([key, value]) => [key, plain(value, [...path, key], floats)]),
  );
}

function plain(value: unknown, path: KeyPath, floats: Set<string>): unknown {
  if (path.length > maxDepth) throw new RangeError('TOML is nested too deeply');
  if (typeof value === 'bigint') return Number(value);
  if (typeof value === 'number') floats.add(pathId(path));
  if (Array.isArray(value)) return value.map((item, index) => plain(item, [...path, String(index)], floats));
  return isTable(value) ? plainTable(value, path, floats) : value;
}

/** Reads each section on its own, up to its first fault, so that a typo doesn't hide which store is in use. */
function salvage(text: string): Table {
  const sections = text.split(/^(?=[ \t]*\[)/m).map((section) => {
    const { table, problem } = attempt(section);
    return problem ? attempt(`${section.split('\n', problem.line - 1).join('\n')}\n`).table : table;
  });
  return mergeAll(sections);
}

/** Merges by halves, since merging one by one would copy a long `[projects]` table once a section. */
function mergeAll(tables: Table[]): Table {
  if (tables.length <= 1) return tables[0] ?? {};
  const half = tables.length >> 1;
  return mergeTables(mergeAll(tables.slice(0, half)), mergeAll(tables.slice(half)));
}

/**
 * The line on which a key is set. This parser keeps no positions, so each place where the key's name
 * occurs is renamed in turn until the new name appears in the right table.
 */
export function lineOfKey(text: string, path: KeyPath): number {
  const name = path.at(-1) ?? '';
  const probe = `${name}-probe`;
  const places = [...text.matchAll(/[\w-]+/g)].filter((word) => word[0] === name).slice(0, 50);
  const place = places.find(({ index }) => {
    const { table } = attempt(text.slice(0, index) + probe + text.slice(index + name.length));
    return valueAt(table, [...path.slice(0, -1), probe]) !== undefined;
  });
  return text.slice(0, place?.index ?? 0).split('\n').length;
}
