import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { requireInProject, resolved } from '../codex/project-links.ts';
import { statOf } from '../core/files.ts';
import { requireWritable } from '../core/replace-file.ts';
import { Failure } from '../protocol/failure.ts';
import type { Message } from '../protocol/messages.ts';

export interface Edit {
  path: string;
  /** Where `path` leads, with every link resolved. */
  target: string;
  isNew: boolean;
  before: string;
  after: string;
}

const maxBytes = 8 * 1024 * 1024;

/** Gathers edits of text files without writing any. */
export class Plan {
  readonly warnings: Message[] = [];
  readonly #edits = new Map<string, Edit>();

  /** With `confined`, no edit may leave `root`. */
  constructor(
    readonly root: string,
    private readonly confined = true,
  ) {}

  get edits(): Edit[] {
    return [...this.#edits.values()].filter(({ before, after }) => before !== after);
  }

  /** A file's text after the edits so far; empty if there is none. */
  text(path: string): string {
    return this.#editOf(path).after;
  }

  change(path: string, change: (text: string) => string): void {
    const edit = this.#editOf(path);
    const after = change(edit.after);
    if (after !== edit.before) requireWritable(edit.target);
    const isLinked = edit.target !== join(resolved(this.root), relative(this.root, path));
    if (isLinked && after !== edit.after)
      this.warnings.push({ code: 'link-followed', file: path, target: edit.target });
    this.#edits.set(edit.target, { ...edit, after });
  }

  #editOf(path: string): Edit {
    if (this.confined) requireInProject(this.root, path);
    const target = resolved(path);
    const known = this.#edits.get(target);
    if (known) return known;
    const text = readText(target);
    return { path, target, isNew: text === undefined, before: text ?? '', after: text ?? '' };
  }
}

/** Only valid UTF-8 comes back from a string with the same bytes. */
function readText(file: string): string | undefined {
  const stats = statOf(file);
  if (!stats) return undefined;
  if (stats.size > maxBytes) throw new Failure({ code: 'too-large', name: file, limit: '8 MiB' });
  const bytes = stats.isFile() && readFileSync(file);
  if (!bytes || !isUtf8(bytes) || bytes.includes(0)) throw new Failure({ code: 'file-not-text', file });
  return bytes.toString();
}
