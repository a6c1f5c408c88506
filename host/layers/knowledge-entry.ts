import { basename, join } from 'node:path';
import { knowledgeFolder, linkedFiles } from './knowledge.ts';
import { append, bullet, hasBlock } from './markdown.ts';
import type { Plan } from './plan.ts';

export interface KnowledgeEntry {
  title: string;
  conclusion: string;
  scope: string;
  evidence: string;
  /** As `2027-01-31`. */
  checked: string;
  recheck: string;
}

const indexHead = `# Project knowledge

Reviewed findings about this project, one to a file. Each gives its conclusion, scope, evidence, the date it was checked
and when to check it again. List every entry here.`;

/** Starts the index if it is missing or empty, and gives its path. */
export function addIndex(plan: Plan): string {
  const index = join(plan.root, knowledgeFolder, 'index.md');
  plan.change(index, (text) => (text.trim() === '' ? append(text, indexHead) : text));
  return index;
}

/** Adds an entry's file and its line in the index. An earlier entry with this title and conclusion stays as it is. */
export function addEntry(plan: Plan, entry: KnowledgeEntry): void {
  const folder = join(plan.root, knowledgeFolder);
  const file = fileFor(plan, folder, entry);
  plan.change(file, (text) => text || entryText(entry));
  const line = bullet(`[${entry.title.replaceAll(/[\\[\]<]/g, '\\$&')}](${basename(file)})`);
  plan.change(addIndex(plan), (text) =>
    linkedFiles(text, folder).includes(file) ? text : append(text, line),
  );
}

function fileFor(plan: Plan, folder: string, { title, conclusion }: KnowledgeEntry): string {
  for (let number = 1; ; number++) {
    const name = number === 1 ? slugOf(title) : `${slugOf(title)}-${number}`;
    const text = plan.text(join(folder, `${name}.md`));
    if (text === '' || hasBlock(text, conclusion)) return join(folder, `${name}.md`);
  }
}

/** Names that Windows reserves, the index, and one that Codex would load as instructions where case doesn't count. */
const takenNames = /^(?:|con|prn|aux|nul|com\d|lpt\d|index|agents)$/;

function slugOf(title: string): string {
  const words =
    title
      .normalize()
      .toLowerCase()
      .match(/[\p{L}\p{M}\d]+/gu) ?? [];
  const slug = Array.from(words.slice(0, 8).join('-')).slice(0, 50).join('').replace(/-$/, '');
  return takenNames.test(slug) ? `entry-${slug}`.replace(/-$/, '') : slug;
}

function entryText({ title, conclusion, scope, evidence, checked, recheck }: KnowledgeEntry): string {
  const facts = [`Scope: ${scope}`, `Evidence: ${evidence}`, `Checked: ${checked}`, `Recheck: ${recheck}`];
  return `# ${title}\n\n## Conclusion\n\n${conclusion}\n\n## Basis\n\n${facts.map(bullet).join('\n')}\n`;
}
