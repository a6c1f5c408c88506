import { join } from 'node:path';
import type { ConfigOptions } from '../../scripts/sandbox/sandbox-config.ts';
import { makeHome } from './index.ts';

/** A home whose project is a repository, and whose summary holds these bullets. */
export async function projectHome(facts: string[] = [], options: ConfigOptions = { trusted: true }) {
  const home = await makeHome(options);
  const at = (...path: string[]) => join(home.project, ...path);
  home.write(at('.git', 'HEAD'), 'ref: refs/heads/main\n');
  const remember = (...bullets: string[]) =>
    home.write(
      'memory_summary.md',
      `v1\n\n## User preferences\n\n${bullets.map((fact) => `- ${fact}\n`).join('')}`,
    );
  if (facts.length > 0) remember(...facts);
  const idOf = async (words: string): Promise<string> =>
    (await home.json('list')).memories.find(({ text }: any) => text.includes(words)).id;
  return { home, at, remember, idOf };
}

export const roleToml = (name: string, more = '') =>
  `name = "${name}"\ndescription = "Helps."\ndeveloper_instructions = "Work."\n${more}`;
