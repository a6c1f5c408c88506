import { hash } from 'node:crypto';
import { type Block, maxLines, readBlocks } from './blocks.ts';
import { lineBreak } from './lines.ts';

type Reading = ReturnType<typeof readBlocks>;

/**
 * Gives what `readBlocks` gives, for one file as it changes. A top-level heading ends all that is open before it,
 * so only the groups that differ from the last reading are parsed.
 */
export class GroupReader {
  #known = new Map<string, Reading & { lines: number }>();

  read(file: string, bytes: Buffer): Reading {
    const earlier = this.#known;
    this.#known = new Map();
    const blocks: Block[] = [];
    let [offset, lines] = [0, 0];
    for (const part of groupsIn(bytes)) {
      const key = hash('sha256', part);
      const group = earlier.get(key) ?? { ...readBlocks(file, part), lines: countLines(part) };
      this.#known.set(key, group);
      for (const block of group.blocks) blocks.push(moved(block, offset, lines));
      offset += part.length;
      lines += group.lines;
      // An open fence may close in a later group, and limits count for the whole file.
      if (group.problems.length > 0 || lines >= maxLines || part.includes(0)) return readBlocks(file, bytes);
    }
    return { blocks, problems: [] };
  }
}

function* groupsIn(bytes: Buffer): Generator<Buffer> {
  for (let start = 0; start < bytes.length;) {
    const end = bytes.indexOf('\n# ', start) + 1 || bytes.length;
    yield bytes.subarray(start, end);
    start = end;
  }
}

function countLines(bytes: Buffer): number {
  return bytes.toString('latin1').match(lineBreak)?.length ?? 0;
}

function moved({ form, text, depth, span }: Block, bytes: number, lines: number): Block {
  const { start, end, line, endLine } = span;
  return {
    form,
    text,
    depth,
    span: { start: start + bytes, end: end + bytes, line: line + lines, endLine: endLine + lines },
  };
}
