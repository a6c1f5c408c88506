import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';

/** The exact bytes of every file under a folder, apart from Codex's baseline. */
export function contentsOf(folder: string): Record<string, string> {
  const entries = existsSync(folder) ? readdirSync(folder, { recursive: true, withFileTypes: true }) : [];
  return Object.fromEntries(
    entries
      .filter((entry) => entry.isFile())
      .map((entry) => relative(folder, join(entry.parentPath, entry.name)).replaceAll(sep, '/'))
      .filter((file) => !/^\.(?:git|codex-baseline)\//.test(file))
      .map((file) => [file, readFileSync(join(folder, file), 'latin1')]),
  );
}

export function filesHolding(folder: string, text: string | RegExp): string[] {
  const holds = (content: string) => (typeof text === 'string' ? content.includes(text) : text.test(content));
  return Object.entries(contentsOf(folder)).flatMap(([file, content]) => (holds(content) ? file : []));
}
