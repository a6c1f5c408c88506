/** The last names of a host's path, which may be of another system than this window's. */
export function lastNames(path: string, count: number): string {
  return path.split(/[/\\]/).filter(Boolean).slice(-count).join('/') || path;
}
