import * as v from 'valibot';

const message = v.object({
  role: v.optional(v.string()),
  content: v.optional(v.unknown()),
});
const textParts = v.array(v.object({ text: v.optional(v.string(), '') }));

const citation = v.object({
  entries: v.array(
    v.object({ path: v.string(), lineStart: v.number(), lineEnd: v.number(), note: v.string() }),
  ),
  rolloutIds: v.array(v.string()),
});
const citing = v.object({ memory_citation: v.nullish(citation) });

const header = v.object({
  type: v.literal('session_meta'),
  payload: v.object({
    history_base: v.nullish(v.object({ thread_id: v.string(), end_byte_offset: v.number() })),
  }),
});

const record = v.variant('type', [
  v.object({ type: v.literal('response_item'), timestamp: v.string(), payload: message }),
  v.object({
    type: v.literal('compacted'),
    timestamp: v.string(),
    payload: v.object({ replacement_history: v.nullish(v.array(message), []) }),
  }),
  // A paginated thread has the citation in an item, and a legacy one in the event itself.
  v.object({
    type: v.literal('event_msg'),
    payload: v.object({ ...citing.entries, item: v.optional(citing) }),
  }),
]);
const anyRecord = v.looseObject({ type: v.string() });
const recordTypes = new Set<string>(record.options.map((option) => option.entries.type.literal));

export type Citation = v.InferOutput<typeof citation>;

/** A record that bears on memories. A compaction replaces all that the thread held. */
export type MemoryEvent =
  | { kind: 'summary'; text: string; at: number | null }
  | { kind: 'compaction' }
  | { kind: 'citation'; citation: Citation };

/** Inside a JSON string these quotes would be escaped, so what people and tools wrote never matches. */
const marks = ['"role":"developer"', '"type":"compacted"', '"memory_citation":{'].map((mark) =>
  Buffer.from(mark),
);
const opening = /^=+ MEMORY_SUMMARY BEGINS =+\r?\n/m;
const closing = 'MEMORY_SUMMARY ENDS';

/** The part of another log that a fork continues. Throws unless the line is the first of a log. */
export function baseOf(line: Buffer): { threadId: string; end: number } | undefined {
  const base = v.parse(header, JSON.parse(line.toString())).payload.history_base;
  return base ? { threadId: base.thread_id, end: base.end_byte_offset } : undefined;
}

/** Throws if a record of interest has an unknown shape, since to skip it could hide a summary. */
export function eventsOf(line: Buffer): MemoryEvent[] {
  if (!marks.some((mark) => line.includes(mark))) return [];
  const json = v.parse(anyRecord, JSON.parse(line.toString()));
  if (!recordTypes.has(json.type)) return [];
  const parsed = v.parse(record, json);
  if (parsed.type === 'event_msg') {
    const cited = (parsed.payload.item ?? parsed.payload).memory_citation;
    return cited ? [{ kind: 'citation', citation: cited }] : [];
  }
  const at = Date.parse(parsed.timestamp) || null;
  return parsed.type === 'compacted'
    ? [{ kind: 'compaction' }, ...parsed.payload.replacement_history.flatMap((item) => summaryIn(item, at))]
    : summaryIn(parsed.payload, at);
}

function summaryIn({ role, content }: v.InferOutput<typeof message>, at: number | null): MemoryEvent[] {
  if (role !== 'developer' || content === undefined) return [];
  const whole = v
    .parse(textParts, content)
    .map((part) => part.text)
    .join('');
  const begin = opening.exec(whole);
  if (!begin) return [];
  const rest = whole.slice(begin.index + begin[0].length);
  // The summary itself may quote the closing line.
  const end = rest.lastIndexOf(closing);
  const text = end < 0 ? rest : rest.slice(0, Math.max(0, rest.lastIndexOf('\n', end)));
  return [{ kind: 'summary', text, at }];
}
