/** What a terminal would obey: titles and memories are written by models and strangers. */
const controls = /[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu;

export function terminalText(text: string): string {
  return text.replaceAll('\r\n', '\n').replace(controls, '\ufffd');
}

/** JSON by itself escapes only the controls below the space. A script reads the same value either way. */
export function terminalJson(value: unknown): string {
  const escaped = (control: string): string => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(value).replace(controls, escaped);
}

export async function unifiedDiff(name: string, before: string, after: string): Promise<string> {
  const { createPatch, FILE_HEADERS_ONLY } = await import('diff');
  return createPatch(name, before, after, undefined, undefined, {
    context: 3,
    headerOptions: FILE_HEADERS_ONLY,
  });
}

/** Lines up cells in columns. The last column may be of any width. */
export function columns(rows: readonly (readonly string[])[]): string[] {
  const widths: number[] = [];
  for (const row of rows)
    row.forEach((cell, index) => (widths[index] = Math.max(widths[index] ?? 0, widthOf(cell))));
  const padded = (cell: string, index: number): string =>
    cell + ' '.repeat((widths[index] ?? 0) - widthOf(cell));
  return rows.map((row) => [...row.slice(0, -1).map(padded), row.at(-1)].join('  ').trimEnd());
}

/** CJK characters take two cells. */
function widthOf(text: string): number {
  return text.length + (text.match(/[\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff00-\uff60]/g)?.length ?? 0);
}
