import { roleOf } from '../codex/file-roles.ts';
import type { FileRole } from '../protocol/folder.ts';
import type { Mark } from '../protocol/memories.ts';
import { isInIndex, type Item, type Outline, pathOf, type Section } from './outline.ts';
import { projectName } from './projects.ts';
import { declaredThreadIds, fileReferences, timeOf, uuidPattern } from './references.ts';

/** Where a passage came from, as far as its own file tells. */
export interface Provenance {
  threadIds: string[];
  evidence: string[];
  marks: Mark[];
  project?: string;
  updatedAt?: number;
}

const tagPattern = /^(?:Tasks? ?\d[\w ,&]*|ad-hoc note|(?:chronicle|skysight) memory)$/i;

/** Parts `Use pnpm. [Task 1][ad-hoc note]` into its words and its tags. */
export function splitTags(written: string): { text: string; tags: string[] } {
  const tags: string[] = [];
  let text = written;
  while (text.endsWith(']')) {
    const open = text.lastIndexOf('[');
    const tag = text.slice(open + 1, -1);
    if (open <= 0 || !tagPattern.test(tag)) break;
    tags.push(tag);
    text = text.slice(0, open).trimEnd();
  }
  return { text, tags: tags.toReversed() };
}

export function groupOf(section: Section): Section | undefined {
  return pathOf(section).find(({ title }) => /^Task Group\b/i.test(title));
}

/** Follows an item's tags, parents and headings to its sources. */
export class Tracer {
  /** The source bullets of each task, and of each group. */
  readonly #sources = new Map<Section, Item[]>();
  readonly #tasks = new Map<Section | undefined, Map<string, Section>>();
  readonly #sections = new Map<Section, Provenance>();
  readonly #items = new Map<Item, Provenance>();

  constructor(
    private readonly kind: FileRole,
    { sections, items }: Outline,
  ) {
    for (const section of sections) {
      const number = taskNumberOf(section);
      const group = groupOf(section);
      if (number) this.#tasks.set(group, (this.#tasks.get(group) ?? new Map()).set(number, section));
    }
    for (const item of items.filter(({ role }) => role === 'source')) {
      for (const section of pathOf(item.section)) {
        if (!this.#sources.get(section)?.push(item)) this.#sources.set(section, [item]);
      }
    }
  }

  ofItem(item: Item): Provenance {
    const known = this.#items.get(item);
    if (known) return known;
    const around = item.parent ? this.ofItem(item.parent) : this.ofSection(item.section);
    const named = merge([
      namedIn(item.text),
      ...splitTags(item.text).tags.map((tag) => this.#ofTag(tag, item)),
    ]);
    // A source bullet stands for itself, not for the other sources of its task.
    const sources = item.role === 'source' ? named : merge([around, named]);
    const provenance = { ...sources, project: around.project };
    this.#items.set(item, provenance);
    return provenance;
  }

  ofSection(section: Section): Provenance {
    const known = this.#sections.get(section);
    if (known) return known;
    const around = section.parent ? this.ofSection(section.parent) : merge([{ marks: marksOf(this.kind) }]);
    const cited = taskNumberOf(section) ? (this.#sources.get(section) ?? []) : [];
    const sources = merge([around, this.#headerOf(section), ...cited.map(({ text }) => namedIn(text))]);
    const provenance = { ...sources, project: this.#projectOf(section) ?? around.project };
    this.#sections.set(section, provenance);
    return provenance;
  }

  #ofTag(tag: string, item: Item): Partial<Provenance> {
    if (!/^task/i.test(tag)) return { marks: [/^ad-hoc/i.test(tag) ? 'note' : 'chronicle'] };
    const tasks = this.#tasks.get(groupOf(item.section));
    const cited = (tag.match(/\d+/g) ?? []).flatMap((number) => tasks?.get(number) ?? []);
    return merge(cited.map((task) => this.ofSection(task)));
  }

  /** A recap's first lines, a thread's heading in the raw memories, or a day in the summary's index. */
  #headerOf({ title, fields }: Section): Partial<Provenance> {
    const thread = title.startsWith('Thread ') ? title : fields.get('thread_id');
    return {
      threadIds: thread?.toLowerCase().match(uuidPattern) ?? [],
      evidence: fileReferences(fields.get('rollout_summary_file') ?? '').map(({ file }) => file),
      updatedAt: timeOf(fields.get('updated_at') ?? (this.kind === 'summary' ? title : undefined)),
    };
  }

  #projectOf(section: Section): string | undefined {
    if (this.kind === 'summary') return isProjectHeading(section) ? projectName(section.title) : undefined;
    const cwd = section.fields.get('cwd');
    if (cwd) return projectName(cwd);
    if (groupOf(section) !== section) return undefined;
    const written = projectName(/cwd=([^;]*)/.exec(section.fields.get('applies_to') ?? '')?.[1] ?? '');
    const folders = (this.#sources.get(section) ?? []).flatMap(({ text }) => sourceFolderOf(text) ?? []);
    if (folders.includes(written)) return written;
    // `applies_to` is often prose around a folder, and the sources tell where that folder ends.
    const words = ` ${written.replaceAll(/[`,]/g, ' ')} `;
    return folders.find((folder) => words.includes(` ${folder} `)) ?? (written || folders[0]);
  }
}

function taskNumberOf(section: Section): string | undefined {
  return /^Task (\d+)\b/i.exec(section.title)?.[1];
}

/** In the summary's index, any heading but a date and `Older Memory Topics`. */
function isProjectHeading(section: Section): boolean {
  return (
    isInIndex(section) && timeOf(section.title) === undefined && !/^Older Memory Topics$/i.test(section.title)
  );
}

function sourceFolderOf(text: string): string | undefined {
  const folder = /\bcwd=(.{1,1000}?)(?:, [a-z_]+=|\)$)/.exec(text)?.[1];
  return folder && projectName(folder);
}

function namedIn(text: string): Partial<Provenance> {
  const evidence = fileReferences(text).map(({ file }) => file);
  const updatedAt = timeOf(/\bupdated_at=([\w:.+-]+)/.exec(text)?.[1]);
  return { threadIds: declaredThreadIds(text), evidence, updatedAt };
}

function marksOf(kind: FileRole): Mark[] {
  return kind === 'note' || kind === 'chronicle' || kind === 'skill' ? [kind] : [];
}

/** The marks of an entry: its tags, and the kind of its evidence where no thread is behind it. */
export function marksFor({ marks, threadIds, evidence }: Provenance): Mark[] {
  const implied = threadIds.length > 0 ? [] : evidence.flatMap((file) => marksOf(roleOf(file)));
  return [...new Set([...marks, ...implied])];
}

function merge(parts: Partial<Provenance>[]): Provenance {
  const newest = parts.reduce((time, part) => Math.max(time, part.updatedAt ?? 0), 0);
  return {
    threadIds: [...new Set(parts.flatMap((part) => part.threadIds ?? []))],
    evidence: [...new Set(parts.flatMap((part) => part.evidence ?? []))],
    marks: [...new Set(parts.flatMap((part) => part.marks ?? []))],
    updatedAt: newest || undefined,
  };
}
