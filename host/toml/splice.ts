import type { Scalar } from '../protocol/config-keys.ts';
import { asToml } from '../protocol/config-values.ts';
import { type Entry, entryAt, type Outline, type Scope, type Span, startsWith } from './outline.ts';
import type { KeyPath } from './parse.ts';

/** Replaces a span of a text. All else stays, byte for byte. */
export interface Splice {
  span: Span;
  text: string;
}

export function applySplices(text: string, splices: readonly Splice[]): string {
  return splices
    .toSorted((a, b) => b.span[0] - a.span[0])
    .reduce(
      (result, { span, text: inserted }) => result.slice(0, span[0]) + inserted + result.slice(span[1]),
      text,
    );
}

/** Replaces a key's value, or adds the key beside its neighbours and in their style. */
export function setKey(text: string, outline: Outline, path: KeyPath, value: Scalar): Splice {
  const existing = entryAt(outline, path);
  if (existing) return { span: existing.node.value.range, text: asToml(value) };

  const parent = path.slice(0, -1);
  const scope = outline.scopes
    .filter((candidate) => startsWith(parent, candidate.path))
    .reduce((deepest, candidate) => (candidate.path.length > deepest.path.length ? candidate : deepest));
  const pair = `${keyText(path.slice(scope.path.length))} = ${asToml(value)}`;
  if (scope.node.type === 'TOMLInlineTable') return addInline(scope, pair);

  const shared = parent.slice(0, scope.path.length + 1);
  const neighbour = scope.entries.findLast((entry) => startsWith(entry.path, shared));
  if (neighbour) return addLine(text, neighbour.node.range, pair);
  if (scope.path.length < parent.length)
    return addTable(text, parent, `${keyText(path.slice(-1))} = ${asToml(value)}`);
  if (scope.node.type === 'TOMLTable')
    return addLine(text, [scope.node.range[0], scope.node.key.range[1]], pair);
  return insertion(lineStart(text, 0), pair + lineEnding(text));
}

/** Takes a key out. Its comments stay. */
export function removeKey(text: string, outline: Outline, entry: Entry): Splice[] {
  const [start, end] = entry.node.range;
  if (entry.scope.node.type !== 'TOMLInlineTable')
    return [{ span: withOwnLine(text, [start, end]), text: '' }];
  const after = outline.tokens.find((token) => token.range[0] >= end);
  const before = outline.tokens.findLast((token) => token.range[1] <= start);
  if (after?.value === ',' && text.slice(end, after.range[0]).trim() === '') {
    return [{ span: withOwnLine(text, [start, after.range[1]]), text: '' }];
  }
  const comma = [after, before].find((token) => token?.value === ',');
  const spans = [withOwnLine(text, [start, end]), ...(comma ? [comma.range] : [])];
  return spans.map((span) => ({ span, text: '' }));
}

export function keyText(path: KeyPath): string {
  return path.map((name) => (/^[\w-]+$/.test(name) ? name : asToml(name))).join('.');
}

export function lineEnding(text: string): string {
  return /\r?\n/.exec(text)?.[0] ?? '\n';
}

export function lineStart(text: string, offset: number): number {
  const first = text.startsWith('\uFEFF') ? 1 : 0;
  return offset === 0 ? first : Math.max(text.lastIndexOf('\n', offset - 1) + 1, first);
}

/** The offset of the line's ending, or of the end of the text. */
export function lineEnd(text: string, offset: number): number {
  const feed = text.indexOf('\n', offset);
  if (feed === -1) return text.length;
  return text[feed - 1] === '\r' ? feed - 1 : feed;
}

/** A span with the blanks after it and, if it stands alone on its lines, with those. */
export function withOwnLine(text: string, [start, end]: Span): Span {
  const rest = text.slice(end, lineEnd(text, end));
  const first = lineStart(text, start);
  if (rest.trim() !== '' || text.slice(first, start).trim() !== '')
    return [start, end + rest.length - rest.trimStart().length];
  return [first, text.indexOf('\n', end) + 1 || text.length];
}

export function addInline({ node, entries }: Scope, pair: string): Splice {
  const last = entries.at(-1);
  return last ? insertion(last.node.range[1], `, ${pair}`) : insertion(node.range[0] + 1, ` ${pair} `);
}

function addLine(text: string, [start, end]: Span, pair: string): Splice {
  const indent = text.slice(lineStart(text, start), start);
  return insertion(lineEnd(text, end), lineEnding(text) + indent + pair);
}

function addTable(text: string, path: KeyPath, pair: string): Splice {
  const ending = lineEnding(text);
  const feeds = text.slice(text.trimEnd().length).split('\n').length - 1;
  const gap = text.trim() === '' ? '' : ending.repeat(Math.max(2 - feeds, text.endsWith('\n') ? 0 : 1));
  return insertion(text.length, `${gap}[${keyText(path)}]${ending}${pair}${ending}`);
}

export function insertion(offset: number, text: string): Splice {
  return { span: [offset, offset], text };
}
