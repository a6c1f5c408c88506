import type { Layers } from '../protocol/layers.ts';
import { say } from '../protocol/messages.ts';
import type { Proposal } from '../protocol/proposals.ts';
import * as words from '../protocol/wording/layer-labels.ts';
import { columns, unifiedDiff } from './output.ts';

export function describeLayers(layers: Layers): string[] {
  const { instructionFiles, knowledge, config, roles, root } = layers;
  const headings = words.layerHeadings();
  const short = (path: string): string => words.shortPath(path, root);
  return [
    ...layers.problems.map(say),
    `${headings.instructions}: ${words.sayBudget(layers)}`,
    ...indented(columns(instructionFiles.map((file) => [short(file.path), words.sayInstruction(file)]))),
    '',
    `${headings.knowledge}: ${words.sayKnowledge(knowledge)}`,
    ...indented(
      columns(
        knowledge.entries.map((entry) => [short(entry.path), words.sayKnowledgeEntry(entry) || entry.title]),
      ),
    ),
    '',
    `${headings.summary}: ${words.saySummary(layers.summary)}`,
    '',
    `${headings.config}:`,
    ...indented(
      config.flatMap((file) => [
        `${short(file.path)} (${words.sayConfigFile(file)})`,
        ...indented(file.keys.map((key) => `${words.sayKey(key)}  ${words.sayOverridden(key)}`.trimEnd())),
      ]),
    ),
    '',
    `${headings.roles}: ${words.saySubagents(layers.subagents)}`,
    ...indented(
      roles.flatMap((role) => [`${role.name} (${short(role.path)})`, ...indented(words.roleDetails(role))]),
    ),
  ];
}

export async function describeProposal({ edits, warnings }: Proposal): Promise<string[]> {
  const diffs = await Promise.all(edits.map(({ path, before, after }) => unifiedDiff(path, before, after)));
  return [...diffs, ...warnings.map(say)];
}

function indented(lines: string[]): string[] {
  return lines.map((line) => `  ${line}`);
}
