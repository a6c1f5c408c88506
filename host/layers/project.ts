import { homedir } from 'node:os';
import { basename, dirname } from 'node:path';
import { configProblem } from '../codex/config-check.ts';
import { type Config, configOf } from '../codex/config-layers.ts';
import { chainOf, instructionFileIn } from '../codex/instructions.ts';
import { canonical, isInside, look } from '../core/files.ts';
import type { Host } from '../core/host.ts';
import { Failure } from '../protocol/failure.ts';
import { announcesKnowledge, knowledgeFolder } from './knowledge.ts';
import { addToSection, bullet } from './markdown.ts';
import type { Plan } from './plan.ts';

/** A window with no folder runs in the user's home, and the memory store is a git repository. Neither is a project. */
export function isProject(host: Host, { project: { root, folders } }: Config): boolean {
  const real = canonical(root);
  const others = [canonical(homedir()), canonical(dirname(host.home))];
  const isHome = real === others[0] || (basename(host.home) === '.codex' && real === others[1]);
  return (
    !isHome && !isInside(canonical(host.home), real) && look(folders.at(-1) ?? root)?.isDirectory() === true
  );
}

/** The config of a project that is about to be edited. A broken one can't tell which files Codex loads. */
export function projectConfig(host: Host, cwd: string): Config {
  const config = configOf(host, cwd);
  const problem = configProblem(config);
  if (problem) throw new Failure(problem);
  if (!isProject(host, config)) throw new Failure({ code: 'no-project', folder: cwd });
  return config;
}

/** Edits the instruction file that Codex loads in `folder`, and warns of what would keep Codex from reading it. */
export function changeInstructions(
  host: Host,
  plan: Plan,
  config: Config,
  folder: string,
  change: (text: string) => string,
): void {
  const file = instructionFileIn(host, config, folder);
  const before = plan.text(file);
  plan.change(file, change);
  const after = plan.text(file);
  if (after === before) return;
  const { instructionFiles, budget } = chainOf(host, config);
  const counted = instructionFiles.some(({ path, state }) => path === file && state !== 'empty');
  const needed = budget.needed + Buffer.byteLength(after) - (counted ? Buffer.byteLength(before) : 0);
  warnOfOverride(plan, file);
  if (config.project.trust === 'untrusted') plan.warnings.push({ code: 'instructions-untrusted' });
  else if (needed > budget.limit) plan.warnings.push({ code: 'budget-passed', needed, limit: budget.limit });
}

export function warnOfOverride(plan: Plan, file: string): void {
  if (basename(file) === 'AGENTS.override.md') plan.warnings.push({ code: 'override-chosen', file });
}

/** Instructions that tell Codex to read the knowledge index. */
export function withKnowledgeLine(instructions: string): string {
  if (announcesKnowledge(instructions)) return instructions;
  const line = `Before you start a task, read \`${knowledgeFolder}/index.md\` and the entries there that bear on it. They are reviewed, so they come before your memories.`;
  return addToSection(instructions, 'Project knowledge', bullet(line));
}
