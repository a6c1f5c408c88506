import type { Place } from '../protocol/secrets.ts';
import type { Span } from './range.ts';

type Lines = Pick<Place, 'line' | 'column' | 'endLine' | 'endColumn'>;

/** Turns spans into lines and columns as an editor counts them. Ask in the order of the text. */
export function locator(text: string): (span: Span) => Lines {
  let line = 1;
  let lineStart = text.startsWith('\uFEFF') ? 1 : 0;
  const lineEnds = text.matchAll(/\n|\r(?!\n)/g);
  let lineEnd = lineEnds.next().value?.index ?? Infinity;
  const locate = (offset: number): [number, number] => {
    while (lineEnd < offset) {
      line++;
      lineStart = lineEnd + 1;
      lineEnd = lineEnds.next().value?.index ?? Infinity;
    }
    return [line, offset - lineStart + 1];
  };
  return ({ start, end }) => {
    const [[first, column], [endLine, endColumn]] = [locate(start), locate(end)];
    return { line: first, column, endLine, endColumn };
  };
}
