/** Splits after each line feed. Latin-1 maps bytes to characters one to one, so invalid UTF-8 survives. */
export function linesOf(bytes: Buffer): string[] {
  return bytes.toString('latin1').match(/[^\n]*\n|[^\n]+/g) ?? [];
}

export function bytesOf(lines: string[]): Buffer {
  return Buffer.from(lines.join(''), 'latin1');
}

/** What one of these lines says. */
export function textOf(line: string): string {
  return /[\x80-\xFF]/.test(line) ? Buffer.from(line, 'latin1').toString() : line;
}

/** The line end that a file starts with, for the lines that we add to it. */
export function lineEndOf(lines: string[]): string {
  return lines[0]?.endsWith('\r\n') ? '\r\n' : '\n';
}

export const byteOrderMark = '\u00EF\u00BB\u00BF';

/** A line without what editors and systems change unasked: a BOM, its line end and trailing blanks. */
export function bare(line: string): string {
  let end = line.length;
  while (end > 0 && ' \t\r\n'.includes(line.charAt(end - 1))) end--;
  return line.slice(line.startsWith(byteOrderMark) ? byteOrderMark.length : 0, end);
}
