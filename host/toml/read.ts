import { isUtf8 } from 'node:buffer';
import { readFileSync, type Stats } from 'node:fs';
import { look, stampOf, statOf } from '../core/files.ts';
import { type Host, perHost } from '../core/host.ts';
import { reasonOf } from '../protocol/failure.ts';
import type { Message } from '../protocol/messages.ts';
import { type ConfigFault, sayFault } from '../protocol/wording/settings.ts';
import { type ParsedToml, parseToml } from './parse.ts';

export interface TomlFile extends Omit<ParsedToml, 'problem'> {
  file: string;
  exists: boolean;
  /** Empty for a file that is missing or can't be read. A BOM is kept. */
  text: string;
  /** Why Codex can't load it. `table` then holds what could still be read. */
  problem?: Message;
}

const maxTomlBytes = 8 * 1024 * 1024;

const cache = perHost(() => new Map<string, { stamp: string; content: TomlFile }>());

/** A TOML file as it is now: the same object until the file changes. It never throws and never waits on a pipe. */
export function readToml(host: Host, file: string): TomlFile {
  const stats = look(file);
  if (!stats) return loadToml(file);
  const known = cache(host).get(file);
  if (known?.stamp === stampOf(stats)) return known.content;
  const content = loadToml(file);
  cache(host).set(file, { stamp: stampOf(stats), content });
  return content;
}

/** Like `readToml`, past the cache. */
export function loadToml(file: string): TomlFile {
  try {
    const stats = statOf(file);
    return stats ? load(file, stats) : { ...unread(file), exists: false };
  } catch (error) {
    return unread(file, reasonOf(error));
  }
}

/** What `file` would be if it held `text`. */
export function tomlFileOf(file: string, text: string): TomlFile {
  if (text.length > maxTomlBytes) return tooLarge(file);
  const { table, floats, problem } = parseToml(text);
  const content = { file, exists: true, text, table, floats };
  if (!problem) return content;
  const { line, cause, fault } = problem;
  return {
    ...content,
    problem: fault ? invalidConfig(file, line, fault) : { code: 'config-invalid', file, line, cause },
  };
}

export function invalidConfig(file: string, line: number, fault: ConfigFault): Message {
  return { code: 'config-invalid', file, line, cause: sayFault(fault), fault };
}

function load(file: string, stats: Stats): TomlFile {
  // Linking a config to /dev/null is a way to blank it.
  if (stats.isCharacterDevice() && stats.rdev === statOf('/dev/null')?.rdev) return unread(file);
  if (!stats.isFile()) return unread(file, invalidConfig(file, 1, { kind: 'not-a-file' }));
  if (stats.size > maxTomlBytes) return tooLarge(file);
  const bytes = readFileSync(file);
  const content = tomlFileOf(file, bytes.toString());
  if (isUtf8(bytes)) return content;
  const line = content.text.slice(0, content.text.indexOf('\uFFFD')).split('\n').length;
  return { ...content, problem: invalidConfig(file, line, { kind: 'not-utf8' }) };
}

function tooLarge(file: string): TomlFile {
  return unread(file, { code: 'too-large', name: file, limit: '8 MiB' });
}

function unread(file: string, problem?: Message): TomlFile {
  return { file, exists: true, text: '', table: {}, floats: new Set(), problem };
}
