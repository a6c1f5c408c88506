import type { Relation } from '../protocol/memories.ts';

/** One spelling for a folder: no quotes, no `\\?\` and no separator at the end. Other text is only trimmed. */
export function projectName(written: string): string {
  const bare = written.trim().replace(/^([`"'])(.*)\1$/, '$2');
  const path = bare.replace(/^\\\\\?\\UNC\\/, '\\\\').replace(/^\\\\\?\\/, '');
  return isFolder(path) ? path.replace(/(?<=[^:/\\])[/\\]$/, '') : path;
}

/** Memories may come from another system, so both kinds of path count on each. */
export function isFolder(project: string): boolean {
  return project.startsWith('/') || isWindowsPath(project);
}

/** Equal for two spellings of one project. */
export function projectKey(project: string): string {
  return isWindowsPath(project) ? project.replaceAll('\\', '/').toLowerCase() : project;
}

/** Whether `folder` is the project's or lies under it, by their names alone. */
export function holds(project: string, folder: string): boolean {
  const [outer = '', inner = ''] = [project, folder].map((path) =>
    projectKey(projectName(path)).replace(/\/?$/, '/'),
  );
  return inner.startsWith(outer);
}

/** Whether a thread in `cwd` works on the project. */
function overlaps(project: string, cwd: string): boolean {
  return holds(project, cwd) || holds(cwd, project);
}

export function relationOf(project: string, cwd: string): Relation {
  if (!isFolder(project)) return 'unknown';
  if (overlaps(project, cwd)) return 'this';
  // Prose that starts with a folder may go on to name this one.
  const named = project.split(/[\s,`]+/).filter(isFolder);
  return named.length > 1 && named.some((folder) => overlaps(folder, cwd)) ? 'unknown' : 'other';
}

function isWindowsPath(path: string): boolean {
  return /^(?:[a-z]:[/\\]|\\\\)/i.test(path);
}

export function folderName(project: string): string {
  return isFolder(project) ? project.split(/[/\\]/).at(-1) || project : project;
}
