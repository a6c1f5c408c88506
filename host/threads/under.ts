import { canonical, isInside } from '../core/files.ts';

/** A test for whether a thread's folder is `folder` or lies under it, by whichever link either was reached. */
export function under(folder: string): (cwd: string) => boolean {
  const real = canonical(folder);
  const answers = new Map<string, boolean>();
  return (cwd) => {
    const answer = answers.get(cwd) ?? (isInside(folder, cwd) || isInside(real, canonical(cwd)));
    answers.set(cwd, answer);
    return answer;
  };
}
