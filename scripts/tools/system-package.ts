import which from 'which';
import { MissingTool, run } from '../lib/shell.ts';

/** Finds a program of the system. Root, as in a container, gets it from apt; anyone else is told how. */
export function installProgram(names: [string, ...string[]], packages: string[]): string {
  const find = (): string | undefined =>
    names.flatMap((name) => which.sync(name, { nothrow: true }) ?? [])[0];
  const install = ['install', '-y', '--no-install-recommends', ...packages];
  if (!find() && process.getuid?.() === 0 && which.sync('apt-get', { nothrow: true })) {
    console.log(`Installing ${packages.join(', ')} with apt`);
    run('apt-get', ['update', '-qq']);
    run('apt-get', ['-qq', ...install], { env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } });
  }
  const found = find();
  if (!found)
    throw new MissingTool(`${names[0]} is missing. On Debian, run: sudo apt-get ${install.join(' ')}`);
  return found;
}
