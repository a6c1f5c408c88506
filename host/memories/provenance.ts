import { roleOf } from '../codex/file-roles.ts';
import { addTo } from '../core/collections.ts';
import { Memo } from '../core/memo.ts';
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

/** Each entry lists its sources, so without a limit a file could grow to its square. */
export const maxSources = 256;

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

export function isGroupTitle(title: string): boolean {
  return /^Task Group\b/i.test(title);
}

export function groupOf(section: Section): Section | undefined {
  return isGroupTitle(section.title) ? section : section.parent && groupOf(section.parent);
}

/** Follows an item's tags, parents and headings to its sources. */
export class Tracer {
  /** The source bullets of each task, and of each group. */
  readonly #sources = new Map<Section, Item[]>();
  readonly #tasks = new Map<Section | undefined, Map<string, Section[]>>();
  readonly #sections = new Map<Section, Provenance>();
  readonly #items = new Map<Item, Provenance>();
  readonly #neighbours = new Memo<Provenance>();

  constructor(
    private readonly kind: FileRole,
    { sections, items }: Outline,
  ) {
    for (const section of sections) {
      const number = taskNumberOf(section);
      const group = groupOf(section);
      if (!number) continue;
      const tasks = this.#tasks.get(group) ?? new Map<string, Section[]>();
      addTo(tasks, number, section);
      this.#tasks.set(group, tasks);
    }
    for (const item of items.filter(({ role }) => role === 'source')) {
      for (const section of pathOf(item.section)) addTo(this.#sources, section, item);
    }
  }

  ofItem(item: Item): Provenance {
    const known = this.#items.get(item);
    if (known) return known;
    const around = item.parent ? this.ofItem(item.parent) : this.ofSection(item.section);
    const { tags } = splitTags(item.text);
    const trace = (): Provenance => {
      // A source bullet stands for itself, not for the other sources of its task.
      const inherited = item.role === 'source' ? [] : [around];
      const tagged = tags.flatMap((tag) => this.#ofTag(tag, item));
      return merge([...inherited, namedIn(item.text), ...tagged], around.project);
    };
    // Most bullets name no source themselves, and have the same tags as their neighbours.
    const isPlain = item.role === 'fact' && !namesSource.test(item.text);
    const provenance = isPlain
      ? this.#neighbours.get(
          `${item.section.level}:${item.section.line}:${item.parent?.span.start}:${tags.join()}`,
          trace,
        )
      : trace();
    this.#items.set(item, provenance);
    return provenance;
  }

  ofSection(section: Section): Provenance {
    const known = this.#sections.get(section);
    if (known) return known;
    const around = section.parent ? this.ofSection(section.parent) : merge([{ marks: marksOf(this.kind) }]);
    const cited = taskNumberOf(section) ? (this.#sources.get(section) ?? []) : [];
    const sources = [around, this.#headerOf(section), ...cited.map(({ text }) => namedIn(text))];
    const provenance = merge(sources, this.#projectOf(section) ?? around.project);
    this.#sections.set(section, provenance);
    return provenance;
  }

  #ofTag(tag: string, item: Item): Partial<Provenance>[] {
    if (!/^task/i.test(tag)) return [{ marks: [/^ad-hoc/i.test(tag) ? 'note' : 'chronicle'] }];
    const tasks = this.#tasks.get(groupOf(item.section));
    const cited = (tag.match(/\d+/g) ?? []).flatMap((number) => {
      // A number comes twice where a group's heading is damaged; it then means the task above.
      const numbered = tasks?.get(number) ?? [];
      return numbered.findLast(({ start }) => start < item.span.start) ?? numbered.slice(0, 1);
    });
    return cited.map((task) => this.ofSection(task));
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

export function taskNumberOf({ title }: Pick<Section, 'title'>): string | undefined {
  return /^Task (\d+)\b/i.exec(title)?.[1];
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

const namesSource = /\.md|thread_id|updated_at/;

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
  return threadIds.length > 0 ? marks : union([marks, ...evidence.map((file) => marksOf(roleOf(file)))]);
}

function merge(parts: Partial<Provenance>[], project?: string): Provenance {
  return {
    threadIds: union(parts.map((part) => part.threadIds)),
    evidence: union(parts.map((part) => part.evidence)),
    marks: union(parts.map((part) => part.marks)),
    project,
    updatedAt: newestOf(parts),
  };
}

export function newestOf(sources: { updatedAt?: number }[]): number | undefined {
  return sources.reduce((time, { updatedAt = 0 }) => Math.max(time, updatedAt), 0) || undefined;
}

/** Most entries have one source, and share its list. */
function union<T>(lists: (T[] | undefined)[]): T[] {
  const filled = lists.filter((list): list is T[] => list !== undefined && list.length > 0);
  const [first = []] = filled;
  return filled.length <= 1 && first.length <= 1 ? first : [...new Set(filled.flat())].slice(0, maxSources);
}
