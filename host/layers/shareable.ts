import { findHomePaths } from '../secrets/personal.ts';

/** Text for a repository: paths in the project start at its root, and any home folder becomes `~`. */
export function shareable(text: string, root: string, home: string): string {
  const inProject = text
    .replaceAll(folderPattern(root, String.raw`[\\/]+(?=[\p{L}\d._-])`), '')
    .replaceAll(folderPattern(root, '(?=\\.(?![\\p{L}\\d]))'), './')
    .replaceAll(folderPattern(root), '.');
  const rest = inProject.replaceAll(folderPattern(home), '~');
  let result = '';
  let from = 0;
  for (const { start, end } of findHomePaths(rest)) {
    result += `${rest.slice(from, start)}~`;
    from = end;
  }
  return result + rest.slice(from);
}

/** Matches a folder with either separator, but not a longer name that starts or ends like it. */
function folderPattern(folder: string, after = String.raw`(?![\p{L}\d_-]|\.[\p{L}\d])`): RegExp {
  const names = folder.split(/[\\/]+/).map((name) => name.replaceAll(/[$()*+.?[\]^{|}]/g, '\\$&'));
  // The root of a disk would match every path.
  if (!names.at(-1)) return /(?!)/g;
  const flags = /^[a-z]:/i.test(folder) ? 'giu' : 'gu';
  return new RegExp(
    String.raw`(?<![\p{L}\d._~-])(?:file:\/\/\/?)?${names.join(String.raw`[\\/]{1,2}`)}${after}`,
    flags,
  );
}
