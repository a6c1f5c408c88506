import { roleOf } from '../codex/file-roles.ts';
import type { StoreVersion } from '../protocol/core.ts';
import type { FileRole } from '../protocol/folder.ts';
import type { Entry } from '../protocol/memories.ts';
import type { Message } from '../protocol/messages.ts';
import { type Block, readBlocks, type Span } from './blocks.ts';
import { idsOf, occurrences } from './ids.ts';
import { type Item, outlineOf, type Section } from './outline.ts';
import { groupOf, marksFor, maxSources, type Provenance, splitTags, Tracer } from './provenance.ts';

/** An entry as the host knows it: unmasked, with the bytes to cut. It never goes to a client as it is. */
export interface Passage extends Omit<Entry, 'secret' | 'waiting'>, Span {
  form: Block['form'];
}

/** A heading and all under it. Its sources are those of the heading itself: a task's, or a raw memory's. */
export interface Part extends Span, Provenance {
  title: string;
  level: number;
}

export interface MemoryDocument {
  file: string;
  kind: FileRole;
  /** What the file's first lines say of all of it: a recap's thread, project and time. */
  header: Provenance;
  parts: Part[];
  passages: Passage[];
  problems: Message[];
}

/** Files without bookkeeping: in a note, `db_host: staging` is what the user wants remembered. */
const freeForm = new Set<FileRole>(['summary', 'note', 'unloaded']);

/** Reads any file of a store. It never throws: what it cannot read, it names in `problems`. */
export function parseMemoryFile(store: StoreVersion, file: string, bytes: Buffer): MemoryDocument {
  const kind = roleOf(file);
  const { blocks, problems } = readBlocks(file, bytes);
  const outline = outlineOf(blocks);
  const tracer = new Tracer(kind, outline);
  const ids = idsOf(`${store}/${file}`, outline.items);
  const idOf = new Map<Item | undefined, string | undefined>(
    outline.items.map((item, at) => [item, ids[at]]),
  );

  const passages = outline.items.map((item): Passage => {
    const provenance = tracer.ofItem(item);
    const { project, threadIds, evidence, updatedAt } = provenance;
    const { start, end, line, endLine } = item.span;
    return {
      id: idOf.get(item) ?? '',
      store,
      file,
      kind,
      text: splitTags(item.text).text,
      form: item.form,
      role: freeForm.has(kind) ? 'fact' : item.role,
      section: item.label ?? item.section.title,
      group: groupOf(item.section)?.title.replace(/^Task Group:? */i, ''),
      parent: idOf.get(item.parent),
      start,
      end,
      line,
      endLine,
      project,
      threadIds,
      evidence,
      updatedAt,
      marks: marksFor(provenance),
      repeat: undefined,
    };
  });
  markRepeats(passages);

  const crowded = passages.find(
    ({ threadIds, evidence }) => Math.max(threadIds.length, evidence.length) >= maxSources,
  );
  if (crowded)
    problems.push({ code: 'memory-too-many-sources', file, line: crowded.line, limit: maxSources });

  const parts = outline.sections.map((section) => partOf(section, tracer));
  return { file, kind, header: tracer.ofSection(outline.root), parts, passages, problems };
}

function partOf(section: Section, tracer: Tracer): Part {
  const { title, level, start, end, line, endLine } = section;
  return { title, level, start, end, line, endLine, ...tracer.ofSection(section) };
}

/** Numbers the facts that stand more than once among these passages. */
export function markRepeats(passages: Passage[]): void {
  const facts = passages.filter(({ role }) => role === 'fact');
  const repeats = occurrences(facts.map(({ text }) => text));
  for (const [at, fact] of facts.entries()) {
    if (repeats[at]?.of !== 1) fact.repeat = repeats[at];
  }
}
