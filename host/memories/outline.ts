import type { Role } from '../protocol/memories.ts';
import { type Block, fieldPattern, labelPattern, maxNameLength, type Span } from './blocks.ts';

/** A heading with all that stands under it, deeper headings included. */
export interface Section extends Span {
  title: string;
  level: number;
  parent?: Section;
  /** The `key: value` lines directly under the heading; the first of a key wins. */
  fields: Map<string, string>;
}

/** A block of content in its place. */
export interface Item extends Block {
  role: Role;
  section: Section;
  /** The line such as `Reusable knowledge:` that heads its list. */
  label?: string;
  parent?: Item;
}

export interface Outline {
  /** The whole file, as a section of level 0 with no title. */
  root: Section;
  sections: Section[];
  items: Item[];
}

const listRoles = new Map<string, Role>([
  ['rollout_summary_files', 'source'],
  ['keywords', 'keywords'],
]);

const codexHeading =
  /^(?:$|(?:Task|Thread|User|General Tips|What.s in|Older Memory|Raw Memories|Reusable|Failures|keywords|rollout_summary_files)\b)/i;

/** Puts each block under its heading, and tells Codex's bookkeeping from what it remembers. */
export function outlineOf(blocks: Block[]): Outline {
  const root: Section = { title: '', level: 0, fields: new Map(), start: 0, end: 0, line: 1, endLine: 1 };
  const outline: Outline = { root, sections: [], items: [] };
  const frontMatterEnd = frontMatterEndOf(blocks);
  const bullets: Item[] = [];
  let section = root;
  let label: string | undefined;

  for (const [index, block] of blocks.entries()) {
    if (block.form === 'heading') {
      section = openSection(block, section);
      outline.sections.push(section);
      label = undefined;
      if (section.parent && !isInIndex(section) && standsAlone(block, blocks[index + 1])) {
        outline.items.push({ role: 'fact', section: section.parent, ...block });
      }
    } else if (block.form === 'paragraph' && labelPattern.test(block.text)) {
      label = block.text.slice(0, -1);
    } else if (block.form !== 'rule' && !isVersionLine(block)) {
      const role =
        recordField(block, section) || block.span.line < frontMatterEnd ? 'field' : roleIn(section, block);
      const parent = block.depth > 0 ? bullets[block.depth - 1] : undefined;
      const item: Item = { role, section, label, parent, ...block };
      bullets[block.depth] = item;
      outline.items.push(item);
    }
    extend(section, block.span);
  }
  return outline;
}

/** The section and those around it, the whole file first. */
export function pathOf(section: Section): Section[] {
  return section.parent ? [...pathOf(section.parent), section] : [section];
}

/** Whether it stands under the summary's `What's in Memory`, whose headings are projects and days. */
export function isInIndex({ parent }: Section): boolean {
  return parent !== undefined && (/^What.s in Memory$/i.test(parent.title) || isInIndex(parent));
}

function openSection({ text, depth, span }: Block, previous: Section): Section {
  let parent = previous;
  while (parent.parent && parent.level >= depth) parent = parent.parent;
  const { start, end, line, endLine } = span;
  return { title: text, level: depth, parent, fields: new Map(), start, end, line, endLine };
}

/** A heading with nothing under it would show nowhere, so it counts as content, unless it is one of Codex's. */
function standsAlone(heading: Block, next: Block | undefined): boolean {
  const isEmpty = !next || (next.form === 'heading' && next.depth <= heading.depth);
  return isEmpty && !codexHeading.test(heading.text);
}

function extend(section: Section, span: Span): void {
  section.end = Math.max(section.end, span.end);
  section.endLine = Math.max(section.endLine, span.endLine);
  if (section.parent) extend(section.parent, span);
}

function recordField(block: Block, section: Section): boolean {
  const [prefix, key] = (block.form === 'paragraph' && fieldPattern.exec(block.text)) || [];
  if (prefix === undefined || key === undefined) return false;
  if (!section.fields.has(key) && block.text.length <= maxNameLength)
    section.fields.set(key, block.text.slice(prefix.length));
  return true;
}

function roleIn(section: Section, block: Block): Role {
  return (block.form === 'bullet' && listRoles.get(section.title.toLowerCase())) || 'fact';
}

function isVersionLine(block: Block): boolean {
  return block.span.line === 1 && block.form === 'paragraph' && /^v\d+$/.test(block.text);
}

/** The line of the `---` that closes a skill's front matter, or 0. */
function frontMatterEndOf([first, ...rest]: Block[]): number {
  if (first?.form !== 'rule' || first.span.line !== 1) return 0;
  const closing = rest.find((block) => block.form === 'rule' || block.form === 'heading');
  return closing?.form === 'rule' ? closing.span.line : 0;
}
