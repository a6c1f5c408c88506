import { readdir, readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { wordsOf } from './command-line.ts';

/** The hosts that `~/.ssh/config` and the files that it includes name outright, in their order. */
export async function sshAliases(home = homedir()): Promise<string[]> {
  const folder = join(home, '.ssh');
  const visited = new Set<string>();

  async function aliasesIn(file: string): Promise<string[]> {
    if (visited.has(file)) return [];
    visited.add(file);
    const aliases: string[] = [];
    const text = await readFile(file, 'utf8').catch(() => '');
    for (const [, keyword = '', rest = ''] of text.matchAll(/^[ \t\uFEFF]*(host|include)[ \t=]+(.*)/gim)) {
      const words = wordsOf(rest.replace(/(?:^|\s)#.*/, ''));
      if (keyword.toLowerCase() === 'host') {
        aliases.push(...words.filter((word) => /^[^!*?][^*?]*$/.test(word)));
        continue;
      }
      for (const pattern of words) {
        const path = pattern.startsWith('~/') ? join(home, pattern.slice(2)) : resolve(folder, pattern);
        for (const included of await matching(path)) aliases.push(...(await aliasesIn(included)));
      }
    }
    return aliases;
  }

  return [...new Set(await aliasesIn(join(folder, 'config')))];
}

/** Expands `*` and `?`, in any part of the path. */
async function matching(pattern: string): Promise<string[]> {
  if (!/[*?]/.test(pattern)) return [pattern];
  const source = basename(pattern)
    .replace(/[^\w*?]/g, '\\$&')
    .replaceAll('?', '.')
    .replace(/\*+/g, '.*');
  const wanted = new RegExp(`^${source}$`);
  const paths: string[] = [];
  for (const parent of await matching(dirname(pattern))) {
    const names = await readdir(parent).catch((): string[] => []);
    paths.push(...names.filter((name) => wanted.test(name)).map((name) => join(parent, name)));
  }
  return paths.toSorted();
}
