import { readdirSync } from 'node:fs';
import { basename, join, relative, resolve, sep } from 'node:path';
import { unescape } from 'node:querystring';
import { loadedText } from '../codex/instructions.ts';
import { isInside, look } from '../core/files.ts';
import type { Host } from '../core/host.ts';
import { readStart } from '../core/read-start.ts';
import { watcher } from '../core/watcher.ts';
import type { Chain, Knowledge } from '../protocol/layers.ts';
import { maskStart } from '../secrets/mask.ts';
import { headingsOf, linksOf } from './markdown.ts';

/** From the project's root. It is a convention only: Codex knows nothing of it. */
export const knowledgeFolder = 'docs/agent-knowledge';

const maxDepth = 4;
const maxIndexBytes = 1024 * 1024;
const titleWithinBytes = 2048;

export function knowledgeOf(host: Host, root: string, chain: Chain): Knowledge {
  const folder = join(root, knowledgeFolder);
  const index = join(folder, 'index.md');
  watcher(host).add(folder, 'layers', { depth: maxDepth });
  const text = readStart(index, maxIndexBytes)?.toString();
  const linked = new Set(linkedFiles(text ?? '', folder));
  const files = new Set([...linked, ...markdownFilesIn(folder, maxDepth)]);
  files.delete(index);
  const isListed = (path: string): boolean =>
    linked.has(path) || (text ?? '').includes(`\`${relative(folder, path).replaceAll(sep, '/')}\``);
  return {
    index,
    exists: text !== undefined,
    announced: chain.instructions.some((file) => announcesKnowledge(loadedText(file))),
    entries: [...files].map((path) => {
      const start = readStart(path, titleWithinBytes)?.toString();
      const title = maskStart(headingsOf(start ?? '')[0]?.title || basename(path), 200);
      return { path, title, state: start === undefined ? 'missing' : isListed(path) ? 'listed' : 'unlisted' };
    }),
  };
}

export function announcesKnowledge(instructions: string): boolean {
  return instructions.replaceAll('\\', '/').includes(knowledgeFolder);
}

/** The Markdown files of the folder that an index links to. */
export function linkedFiles(index: string, folder: string): string[] {
  return linksOf(index)
    .map((target) => unescape(target.replace(/#.*/, '')))
    .filter((target) => target.endsWith('.md') && !/^\w+:/.test(target))
    .map((target) => resolve(folder, target))
    .filter((path) => isInside(folder, path));
}

function markdownFilesIn(folder: string, levels: number): string[] {
  if (levels === 0 || !look(folder)?.isDirectory()) return [];
  return readdirSync(folder, { withFileTypes: true })
    .toSorted((a, b) => a.name.localeCompare(b.name, 'en'))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return markdownFilesIn(path, levels - 1);
      return entry.name.endsWith('.md') ? [path] : [];
    });
}
