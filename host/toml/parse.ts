import { parse, TomlError } from 'smol-toml';
import type { ConfigFault } from '../protocol/wording/settings.ts';

export type Table = { [key: string]: unknown };
export type KeyPath = readonly string[];

/** Why a text is not TOML. Lines count from 1. `cause` never quotes the text, which may hold secrets. */
interface TomlProblem {
  line: number;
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
const mostFaultsSkipped = 8;
/** What a web page or a word processor puts in place of a space, a quote or a line end. */
const lookalike = /[\u00A0\u200B\u3000\u2018\u2019\u201C\u201D]|\r(?!\n)/;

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
  return parsed.problem ? { ...parsed, table: salvage(text, mostFaultsSkipped) } : parsed;
}

function attempt(text: string): ParsedToml {
  const floats = new Set<string>();
  try {
    return { table: plainTable(parse(text, { integersAsBigInt: true, maxDepth }), [], floats), floats };
  } catch (error) {
    return { table: {}, floats, problem: problemOf(error, text) };
  }
}

function problemOf(error: unknown, text: string): TomlProblem {
  if (error instanceof RangeError) return { line: 1, cause: 'Too deep.', fault: { kind: 'too-deep' } };
  if (!(error instanceof TomlError)) throw error;
  const reason = /^(?:Invalid TOML document: )?(.*)/.exec(error.message)?.[1] ?? '';
  const problem = { line: error.line, cause: `${reason.replace(/\.$/, '')}.` };
  const at = offsetOfLine(text, error.line) + error.column - 1;
  const odd = lookalike.exec(text.slice(at, at + 2));
  if (odd?.index === 0) {
    const character = `U+${odd[0].charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}`;
    return { ...problem, fault: { kind: 'odd-character', character } };
  }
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

/** Reads up to a fault and on from the next table, so that a typo doesn't hide which store is in use. */
function salvage(text: string, faultsLeft: number): Table {
  const { table, problem } = attempt(text);
  if (!problem || faultsLeft === 0) return table;
  const fault = offsetOfLine(text, problem.line);
  const headers = Array.from(text.matchAll(/^[ \t]*\[/gm), ({ index }) => index);
  // A fault inside a value of several lines spoils its whole table.
  const before = [fault, headers.findLast((header) => header < fault) ?? 0].map((end) =>
    attempt(text.slice(0, end)),
  );
  const next = headers.find((header) => header >= Math.max(fault, 1));
  const after = next === undefined ? {} : salvage(text.slice(next), faultsLeft - 1);
  return mergeTables(before.find((part) => !part.problem)?.table ?? {}, after);
}

export function offsetOfLine(text: string, line: number): number {
  return text.split('\n', line - 1).reduce((length, each) => length + each.length + 1, 0);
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
