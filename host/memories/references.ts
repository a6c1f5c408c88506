export const uuidPattern = /\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b/gi;

const threadIdPattern = new RegExp(`\\bthread_id[=:] ?\`?(${uuidPattern.source})`, 'gi');

/** A path in the store, or a recap's bare name. */
const filePattern =
  /\b(?:(?:rollout_summaries|skills|extensions)[/\\][\p{L}\p{N}_./\\-]{1,300}\.md|\d{4}-\d\d-\d\dT\d\d-\d\d-\d\d-[A-Za-z0-9]{4}(?:-[\w-]{1,200})?\.md)\b/gu;

export interface FileReference {
  /** Relative to the store. */
  file: string;
  index: number;
  length: number;
}

/** The files of the store that a text names. */
export function fileReferences(text: string): FileReference[] {
  if (!text.includes('.md')) return [];
  return [...text.matchAll(filePattern)].map(({ 0: name, index }) => ({
    file: /^\d/.test(name) ? `rollout_summaries/${name}` : name.replaceAll('\\', '/'),
    index,
    length: name.length,
  }));
}

/** The ids that a text declares to be a thread's. Any other UUID may be anything. */
export function declaredThreadIds(text: string): string[] {
  if (!text.includes('thread_id')) return [];
  return [...text.matchAll(threadIdPattern)].map(([, id = '']) => id.toLowerCase());
}

export function timeOf(written: string | undefined): number | undefined {
  return /^\d{4}-\d\d-\d\d/.test(written ?? '') ? Date.parse(written ?? '') || undefined : undefined;
}
