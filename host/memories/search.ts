import type { StoreFile } from '../codex/store-files.ts';
import type { Host } from '../core/host.ts';
import type { FolderName } from '../protocol/folder.ts';
import type { Hit, SearchResult } from '../protocol/memories.ts';
import type { Message } from '../protocol/messages.ts';
import type { KnownSecrets } from '../secrets/known.ts';
import { isBinary } from './blocks.ts';
import { cachedBy } from './file-cache.ts';
import { Lines } from './lines.ts';
import { Corpus, fold, type Match } from './text-search.ts';

const longestHit = 1000;

export interface Searched {
  folder: FolderName;
  /** The same array while no file changes. */
  files: readonly StoreFile[];
  known: KnownSecrets;
}

interface MaskedFile {
  file: string;
  text: string;
}

/** Only masked text is searched: hits for guesses would spell out a secret one character at a time. */
const corpusWith = cachedBy((_host, known: KnownSecrets) =>
  cachedBy((_, files: readonly StoreFile[]) => ({
    corpus: new Corpus(
      files.flatMap((entry) => (problemOf(entry) ? [] : { file: entry.file, text: known.maskFile(entry) })),
    ),
    problems: files.flatMap((entry) => problemOf(entry) ?? []),
  })),
);

const linesOf = cachedBy((_host, { text }: MaskedFile) => new Lines(text));

/** The lines that hold every term, folder by folder, in the order of the files. */
export function search(host: Host, folders: Searched[], terms: string[], limit: number): SearchResult {
  const result: SearchResult = { total: 0, hits: [], problems: [] };
  const needle = fold(terms[0] ?? '');
  for (const { folder, files, known } of folders) {
    const { corpus, problems } = corpusWith(host, known)(host, files);
    const { total, matches } = corpus.find(terms, limit - result.hits.length);
    result.total += total;
    result.hits = result.hits.concat(matches.map((match) => hitOf(host, folder, match, needle)));
    result.problems = result.problems.concat(problems);
  }
  return result;
}

function problemOf({ file, problem, text }: StoreFile): Message | undefined {
  return problem ?? (isBinary(text) ? { code: 'memory-file-not-text', file } : undefined);
}

function hitOf(host: Host, folder: FolderName, { source, line }: Match<MaskedFile>, needle: string): Hit {
  const lines = linesOf(host, source);
  const masked = source.text.slice(lines.startOf(line - 1), lines.startOf(line));
  const text = masked.replace(/^\uFEFF/, '').trimEnd();
  const at = Math.max(0, fold(text).indexOf(needle));
  const from = Math.max(0, Math.min(at - longestHit / 2, text.length - longestHit));
  return { folder, file: source.file, line, text: text.slice(from, from + longestHit), at: at - from };
}
