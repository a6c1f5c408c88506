import type { Thread } from '../../host/protocol/threads.ts';
import { grouped } from '../../host/protocol/grouped.ts';
import { lastNames } from '../ui/paths.ts';

export interface Project {
  cwd: string;
  name: string;
  /** Whether it is this workspace. */
  isHere: boolean;
  threads: Thread[];
}

/**
 * Threads by folder: this workspace with all that is under it first, then the others, most recently active first.
 * The paths are the host's, which may be of another system than this window's.
 */
export function projectsOf(threads: readonly Thread[], workspace: string | undefined): Project[] {
  const homeOf = (cwd: string): string =>
    workspace !== undefined && comparable(cwd).startsWith(comparable(workspace)) ? workspace : cwd;
  const homes = new Map<string, string>();
  const byFolder = new Map<string, Thread[]>(workspace === undefined ? [] : [[workspace, []]]);
  for (const thread of threads) {
    const folder = homes.get(thread.cwd) ?? homeOf(thread.cwd);
    homes.set(thread.cwd, folder);
    const others = byFolder.get(folder);
    if (others) others.push(thread);
    else byFolder.set(folder, [thread]);
  }
  return named(
    [...byFolder].filter(([, held]) => held.length > 0),
    workspace,
  );
}

/** A folder's last name, with the one before where two would be alike. */
function named(folders: [string, Thread[]][], workspace: string | undefined): Project[] {
  const alike = grouped(folders, ([cwd]) => lastNames(cwd, 1));
  return folders.map(([cwd, threads]) => ({
    cwd,
    name: lastNames(cwd, alike.get(lastNames(cwd, 1))?.length === 1 ? 1 : 2),
    isHere: cwd === workspace,
    threads,
  }));
}

function comparable(path: string): string {
  const isWindows = /^(?:[a-z]:|\\\\)/i.test(path);
  return `${(isWindows ? path.toLowerCase().replaceAll('\\', '/') : path).replace(/\/$/, '')}/`;
}
