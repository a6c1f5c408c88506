import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { bullets, parseRecap, type Recap } from './recap.ts';

interface Source extends Required<Recap> {
  file: string;
  threadId: string;
  cwd: string;
  updatedAt: string;
  rolloutPath: string;
}

// Codex refuses a v2 summary of 10,000 bytes, so each of its three lists gets a share.
const listBytes = 3000;

/** Does the consolidation agent's work: rewrites the summary, and v1's MEMORY.md, from the folder's inputs. */
export function consolidate(root: string): void {
  const recaps = sourcesIn(root, 'rollout_summaries');
  const resources = namesIn(root, 'extensions').flatMap((name) =>
    sourcesIn(root, `extensions/${name}/resources`),
  );
  const notes = namesIn(root, 'extensions/ad_hoc/notes').flatMap((name) =>
    noteLines(readFileSync(join(root, 'extensions/ad_hoc/notes', name), 'utf8')),
  );
  const isV1 = basename(root) === 'memories';
  writeFileSync(join(root, 'memory_summary.md'), summary(recaps, resources, notes));
  if (isV1) writeFileSync(join(root, 'MEMORY.md'), [...recaps, ...resources].map(taskGroup).join('\n'));
}

function namesIn(root: string, folder: string): string[] {
  return existsSync(join(root, folder)) ? readdirSync(join(root, folder)).toSorted().toReversed() : [];
}

function sourcesIn(root: string, folder: string): Source[] {
  return namesIn(root, folder)
    .filter((name) => name.endsWith('.md'))
    .map((name) => {
      const text = readFileSync(join(root, folder, name), 'utf8');
      const field = (key: string): string => new RegExp(`^${key}: (.*)$`, 'm').exec(text)?.[1] ?? 'unknown';
      return {
        ...parseRecap(text),
        file: `${folder}/${name}`,
        threadId: field('thread_id'),
        cwd: field('cwd'),
        updatedAt: field('updated_at'),
        rolloutPath: field('rollout_path'),
      };
    });
}

function noteLines(note: string): string[] {
  return note
    .split(/\r?\n/)
    .filter((line) => line.trim() !== '' && !line.startsWith('#'))
    .map((line) => `${line.replace(/^- /, '')} [ad-hoc note]`);
}

function summary(recaps: Source[], resources: Source[], notes: string[]): string {
  const sources = [...recaps, ...resources];
  const projects = [...new Set(recaps.map((recap) => recap.cwd))];
  const names = projects.slice(0, 5).map((cwd) => basename(cwd));
  const preferences = new Set([...notes, ...sources.flatMap((source) => source.preferences)]);
  const tips = new Set(sources.flatMap((source) => source.knowledge));
  const topics = projects.flatMap((cwd) =>
    recaps
      .filter((recap) => recap.cwd === cwd)
      .map((recap, index) => `${index === 0 ? `### ${cwd}\n\n` : ''}${topic(recap)}`),
  );
  return paragraphs([
    'v1',
    '## User Profile',
    names.length > 0 ? `The user works on ${new Intl.ListFormat('en').format(names)}.` : '',
    '## User preferences',
    bullets(fitting([...preferences])),
    '## General Tips',
    bullets(fitting([...tips])),
    "## What's in Memory",
    ...fitting(topics),
  ]);
}

function topic({ updatedAt, title, file, threadId }: Source): string {
  return `#### ${updatedAt.slice(0, 10)}\n\n- ${file} — ${title}; thread_id=${threadId}`;
}

function taskGroup(source: Source): string {
  const { title, cwd, file, rolloutPath, updatedAt, threadId } = source;
  const section = (heading: string, lines: string[]): string[] =>
    lines.length > 0 ? [`## ${heading}`, bullets(lines.map((line) => `${line} [Task 1]`))] : [];
  return paragraphs([
    `# Task Group: ${title}`,
    `scope: Work in ${basename(cwd)}.\napplies_to: cwd=${cwd}; reuse_rule=holds for any checkout of this project`,
    `## Task 1: ${title}, success`,
    '### rollout_summary_files',
    `- ${file} (cwd=${cwd}, rollout_path=${rolloutPath}, updated_at=${updatedAt}, thread_id=${threadId})`,
    '### keywords',
    `- ${source.keywords.join(', ') || basename(cwd)}`,
    ...section('User preferences', source.preferences),
    ...section('Reusable knowledge', source.knowledge),
    ...section('Failures and how to do differently', source.failures),
  ]);
}

function fitting(lines: string[]): string[] {
  let bytes = 0;
  return lines.filter((line) => (bytes += Buffer.byteLength(line) + 3) <= listBytes);
}

function paragraphs(blocks: string[]): string {
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}
