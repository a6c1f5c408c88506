import type { StoreFile } from '../codex/store-files.ts';
import type { Host } from '../core/host.ts';
import type { FolderName } from '../protocol/folder.ts';
import type { Hit, SearchResult } from '../protocol/memories.ts';
import type { Message } from '../protocol/messages.ts';
import { maskSlice } from '../secrets/mask.ts';
import { secretsOf } from '../secrets/scan.ts';
import { isBinary } from './blocks.ts';
import { linesOf } from './entries.ts';
import { cachedBy } from './file-cache.ts';
import { Corpus, fold, type Match } from './text-search.ts';

const longestHit = 1000;

export interface Searched {
  folder: FolderName;
  /** The same array while no file changes. */
  files: readonly StoreFile[];
}

const corpusOf = cachedBy((_host, files: readonly StoreFile[]) => ({
  corpus: new Corpus(files.filter((file) => !problemOf(file))),
  problems: files.flatMap((file) => problemOf(file) ?? []),
}));

/** The lines that hold every term, folder by folder, in the order of the files. */
export function search(host: Host, folders: Searched[], terms: string[], limit: number): SearchResult {
  const result: SearchResult = { total: 0, hits: [], problems: [] };
  const needle = fold(terms[0] ?? '');
  for (const { folder, files } of folders) {
    const { corpus, problems } = corpusOf(host, files);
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

function hitOf(host: Host, folder: FolderName, { source, line }: Match<StoreFile>, needle: string): Hit {
  const lines = linesOf(host, source);
  const masked = maskSlice(
    source.text,
    secretsOf(host, source),
    lines.startOf(line - 1),
    lines.startOf(line),
  );
  const text = masked.replace(/^\uFEFF/, '').trimEnd();
  const at = Math.max(0, fold(text).indexOf(needle));
  const from = Math.max(0, Math.min(at - longestHit / 2, text.length - longestHit));
  return { folder, file: source.file, line, text: text.slice(from, from + longestHit), at: at - from };
}
