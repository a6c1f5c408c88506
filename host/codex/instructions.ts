import { dirname, join } from 'node:path';
import { look } from '../core/files.ts';
import { readStart } from '../core/read-start.ts';
import type { Host } from '../core/host.ts';
import { watcher } from '../core/watcher.ts';
import type { Chain, InstructionFile } from '../protocol/layers.ts';
import { type Config, winnerOf } from './config-layers.ts';

const usualName = 'AGENTS.md';
const usualNames = ['AGENTS.override.md', usualName];
const usualBudget = 32 * 1024;
/** Only whether a file is blank, and the line of a cut, depend on its content. */
const mostRead = 8 * 1024 * 1024;

/** The instruction files of a thread that starts in the folder that `config` is for. */
export function chainOf(host: Host, config: Config): Chain {
  const configured = winnerOf(config, ['project_doc_max_bytes'])?.value;
  const budget = { limit: typeof configured === 'number' ? configured : usualBudget, needed: 0 };
  const files = globalFiles(host);
  let room = budget.limit;
  for (const folder of chainFolders(config)) {
    const [first, ...others] = filesIn(host, folder, projectNames(config));
    if (first === undefined) continue;
    const file =
      config.project.trust === 'untrusted'
        ? unread(first, 'project', 'untrusted')
        : read(first, 'project', room);
    room -= file.loadedBytes;
    if (['loaded', 'cut', 'past-budget'].includes(file.state)) budget.needed += file.bytes;
    files.push(file, ...others.map((path) => hidden(path, file)));
  }
  return {
    instructions: files.filter(({ loadedBytes }) => loadedBytes > 0),
    instructionFiles: files,
    budget,
  };
}

/** The text that Codex takes from a file. */
export function loadedText({ path, loadedBytes }: InstructionFile): string {
  return readStart(path, Math.min(loadedBytes, mostRead))?.toString() ?? '';
}

/** The file in Codex's home that an added rule would be read from, there or not. */
export function globalInstructionFile(host: Host): string {
  return globalFiles(host).find(({ state }) => state === 'loaded')?.path ?? join(host.home, usualName);
}

/** The same for a folder of a project. */
export function instructionFileIn(host: Host, config: Config, folder: string): string {
  return filesIn(host, folder, projectNames(config))[0] ?? join(folder, usualName);
}

/** Only here does an empty override give way to the next file. */
function globalFiles(host: Host): InstructionFile[] {
  const files: InstructionFile[] = [];
  for (const path of filesIn(host, host.home, usualNames)) {
    const taken = files.find(({ state }) => state === 'loaded');
    files.push(taken ? hidden(path, taken) : read(path, 'global', Infinity));
  }
  return files;
}

/** From the root down. Unlike the search for config files, this one takes any `.git` for a root, even an empty one. */
function chainFolders({ layers, project }: Config): string[] {
  const outside = layers.filter(({ origin }) => origin !== 'project');
  const configured = winnerOf({ layers: outside }, ['project_root_markers'])?.value;
  const markers = Array.isArray(configured) ? configured.map(String) : ['.git'];
  const cwd = project.folders.at(-1) ?? project.root;
  const folders: string[] = [];
  for (let folder = cwd; folder !== folders[0]; folder = dirname(folder)) {
    folders.unshift(folder);
    if (markers.some((marker) => look(join(folder, marker)))) return folders;
  }
  return [cwd];
}

function projectNames(config: Config): string[] {
  const fallbacks = winnerOf(config, ['project_doc_fallback_filenames'])?.value;
  const names = Array.isArray(fallbacks) ? fallbacks.map((name) => String(name).trim()) : [];
  return [...new Set([...usualNames, ...names.filter(Boolean)])];
}

function filesIn(host: Host, folder: string, names: string[]): string[] {
  const paths = names.map((name) => join(folder, name));
  for (const path of paths) watcher(host).add(path, 'layers');
  return paths.filter((path) => look(path)?.isFile());
}

function read(path: string, scope: InstructionFile['scope'], room: number): InstructionFile {
  const file = unread(path, scope, 'empty');
  if (file.bytes === 0) return file;
  if (room <= 0) return { ...file, state: 'past-budget' };
  const text = readStart(path, Math.min(room, mostRead))?.toString();
  if (text === undefined) return { ...file, state: 'unreadable' };
  // Unlike `trim`, this takes a BOM for text, as Codex does.
  const isBlank = !/\P{White_Space}/u.test(text);
  if (file.bytes <= room) return isBlank ? file : { ...file, state: 'loaded', loadedBytes: file.bytes };
  if (isBlank) return { ...file, state: 'past-budget' };
  return { ...file, state: 'cut', loadedBytes: room, cutLine: text.split('\n').length };
}

function hidden(path: string, by: InstructionFile): InstructionFile {
  return { ...unread(path, by.scope, 'hidden'), hiddenBy: by.path };
}

function unread(
  path: string,
  scope: InstructionFile['scope'],
  state: InstructionFile['state'],
): InstructionFile {
  return { path, scope, state, bytes: look(path)?.size ?? 0, loadedBytes: 0 };
}
