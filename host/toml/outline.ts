import { type AST, parseTOML } from 'toml-eslint-parser';
import type { KeyPath } from './parse.ts';

/** Offsets into the text, the end excluded. */
export type Span = readonly [start: number, end: number];

/** What holds keys: the top of the file, a `[table]` or an inline table. */
export interface Scope {
  path: KeyPath;
  node: AST.TOMLTopLevelTable | AST.TOMLTable | AST.TOMLInlineTable;
  entries: Entry[];
}

/** One `key = value`. */
export interface Entry {
  path: KeyPath;
  node: AST.TOMLKeyValue;
  scope: Scope;
}

/** Where the tables and keys of a valid TOML text are. Arrays of tables are left out. */
export interface Outline {
  scopes: Scope[];
  entries: Entry[];
  /** Commas and the like, which belong to no node. */
  tokens: AST.Token[];
}

/** Throws on a text that isn't TOML. */
export function outlineOf(text: string): Outline {
  // The parser refuses a BOM; a space in its place keeps the offsets.
  const { body, tokens } = parseTOML(text.replace(/^\uFEFF/, ' '), { tomlVersion: '1.1' });
  const outline: Outline = { scopes: [], entries: [], tokens };
  const visit = (node: Scope['node'], path: KeyPath): void => {
    const scope: Scope = { path, node, entries: [] };
    outline.scopes.push(scope);
    for (const child of node.body) {
      if (child.type === 'TOMLKeyValue') {
        const entry = { path: [...path, ...namesIn(child.key)], node: child, scope };
        scope.entries.push(entry);
        outline.entries.push(entry);
        if (child.value.type === 'TOMLInlineTable') visit(child.value, entry.path);
      } else if (child.resolvedKey.every((part) => typeof part === 'string'))
        visit(child, namesIn(child.key));
    }
  };
  visit(body[0], []);
  return outline;
}

export function entryAt({ entries }: Outline, path: KeyPath): Entry | undefined {
  return entries.find((entry) => entry.path.length === path.length && startsWith(entry.path, path));
}

/** Each place where the last name of `path` is written, in a key or a header. */
export function nameSpans({ entries, scopes }: Outline, path: KeyPath): Span[] {
  return [...scopes, ...entries].flatMap(({ node, path: full }) => {
    if (!('key' in node) || !startsWith(full, path)) return [];
    const part = node.key.keys[node.key.keys.length - 1 - (full.length - path.length)];
    return part ? [part.range] : [];
  });
}

export function startsWith(path: KeyPath, prefix: KeyPath): boolean {
  return prefix.every((name, index) => path[index] === name);
}

function namesIn(key: AST.TOMLKey): string[] {
  return key.keys.map((part) => (part.type === 'TOMLBare' ? part.name : part.value));
}
