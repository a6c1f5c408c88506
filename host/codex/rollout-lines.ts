import { closeSync, openSync, readSync } from 'node:fs';
import { requireOrdinary } from '../core/files.ts';
import { Failure } from '../protocol/failure.ts';

const mebibyte = 1024 * 1024;
const limits = { file: 512 * mebibyte, line: 128 * mebibyte };
/** Chunks grow, since many a reader wants only the first line, of thousands of files. */
const chunkBytes = { first: 4000, most: 256 * 1024 };
const newline = 0x0a;

/** Offsets in bytes. */
export interface Stretch {
  start: number;
  end: number;
}

/**
 * The finished lines of a rollout file, each with the offset after it. A line that Codex is still writing is
 * left out. The bytes are only good until the next line is asked for.
 */
export function* rolloutLines(path: string, { start, end }: Stretch): Generator<[line: Buffer, end: number]> {
  if (end > limits.file) throw tooLarge(path, `${limits.file / mebibyte} MiB`);
  requireOrdinary(path);
  const descriptor = openSync(path, 'r');
  try {
    let buffer = Buffer.allocUnsafe(chunkBytes.first);
    let begun: Buffer[] = [];
    for (let position = start; position < end;) {
      const length = readSync(descriptor, buffer, 0, Math.min(buffer.length, end - position), position);
      if (length === 0) return;
      const chunk = buffer.subarray(0, length);
      let from = 0;
      for (let to = chunk.indexOf(newline); to >= 0; to = chunk.indexOf(newline, from)) {
        const last = chunk.subarray(from, to);
        from = to + 1;
        yield [begun.length > 0 ? Buffer.concat([...begun, last]) : last, position + from];
        begun = [];
      }
      begun.push(Buffer.from(chunk.subarray(from)));
      if (begun.length * chunkBytes.most > limits.line)
        throw tooLarge(path, `${limits.line / mebibyte} MiB/line`);
      position += length;
      if (buffer.length < chunkBytes.most)
        buffer = Buffer.allocUnsafe(Math.min(8 * buffer.length, chunkBytes.most));
    }
  } finally {
    closeSync(descriptor);
  }
}

function tooLarge(path: string, limit: string): Failure {
  return new Failure({ code: 'thread-log-too-large', path, limit });
}
