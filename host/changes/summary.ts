import { summaryFile, summaryLimit } from '../codex/summary-cut.ts';
import { bare, bytesOf, lineEndOf, linesOf } from './lines.ts';

const preferences = '## User preferences';

/** The least that Codex accepts as a summary. */
const emptySummary = `v1\n\n## User Profile\n\n${preferences}\n\n## General Tips\n\n## What's in Memory\n`;

/** The summary with `text` as the last line under `heading`, or `undefined` when there is no room for it. */
export function addToSummary(
  summary: Buffer | null,
  text: string,
  heading = preferences,
): Buffer | undefined {
  const lines = linesOf(summary?.toString().trim() ? summary : Buffer.from(emptySummary));
  const lineEnd = lineEndOf(lines);
  const bullet = Buffer.from(`- ${text.replaceAll(/\s+/g, ' ')}${lineEnd}`).toString('latin1');
  const at = endOfSection(lines, heading);
  const previous = lines[at - 1] ?? '';
  const gap = (previous.endsWith('\n') ? '' : lineEnd) + (previous.startsWith('#') ? lineEnd : '');
  const result = bytesOf(lines.toSpliced(at, 0, gap + bullet));
  return result.length < summaryLimit ? result : undefined;
}

/** Whether going from `current` to `next` would push a summary past the limit. */
export function overfills(file: string, next: Buffer | null, current: Buffer | null): boolean {
  return file === summaryFile && (next?.length ?? 0) >= summaryLimit && (current?.length ?? 0) < summaryLimit;
}

/** The line after the section's last text; the end of the file if it has no such section. */
function endOfSection(lines: string[], title: string): number {
  const heading = lines.findIndex((line) => bare(line).toLowerCase() === title.toLowerCase());
  const next = heading === -1 ? -1 : lines.findIndex((line, index) => index > heading && /^##? /.test(line));
  return lines.slice(0, next === -1 ? undefined : next).findLastIndex((line) => bare(line) !== '') + 1;
}
