import { basename, dirname, join, relative, sep } from 'node:path';
import { canonical, isInside, statOf } from '../core/files.ts';
import { targetOf } from '../core/replace-file.ts';
import { Failure } from '../protocol/failure.ts';

/** Follows every link on the way, also one to something that isn't there yet. */
export function resolved(path: string): string {
  const end = targetOf(path);
  if (statOf(end) || dirname(end) === end) return canonical(end);
  return join(resolved(dirname(end)), basename(end));
}

/** A repository's links are chosen by strangers, so an edit must not follow one out of its files. */
export function requireInProject(root: string, file: string): void {
  const [realRoot, target] = [canonical(root), resolved(file)];
  const isInGit = relative(realRoot, target).toLowerCase().split(sep).includes('.git');
  if (isInGit || !isInside(realRoot, target))
    throw new Failure({ code: 'link-leaves-project', file, target });
}
