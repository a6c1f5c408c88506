import type { StoreFile } from '../codex/store-files.ts';
import type { Host } from '../core/host.ts';
import { dismissalsOf } from '../journal/dismissals.ts';
import type { Entry } from '../protocol/memories.ts';
import { maskSecrets, maskSlice } from '../secrets/mask.ts';
import { secretsOf } from '../secrets/scan.ts';
import { cachedBy, type Snapshot } from './file-cache.ts';
import { lineBreak, Lines } from './lines.ts';
import type { Passage } from './parse.ts';
import { passagesIn } from './passages.ts';

export const linesOf = cachedBy((_host, entry: StoreFile) => new Lines(entry.text));

/** One line's share of a secret. */
interface Piece {
  text: string;
  secret: string;
}

/** The entries of a file, fit to leave the host. */
export function entriesIn(host: Host, snapshot: Snapshot, file: StoreFile, waiting: boolean): Entry[] {
  const pieces = secretPieces(host, file);
  const isDismissed = pieces.size > 0 ? dismissalsOf(host) : undefined;
  return passagesIn(host, snapshot, file).map((passage) => {
    const entry = entryOf(passage, waiting);
    if (!isDismissed) return entry;
    const near = piecesNear(passage, pieces);
    const text = near.length > 0 ? maskSecrets(near.reduce(withoutPiece, entry.text)) : entry.text;
    const secret = text !== entry.text && near.some((piece) => !isDismissed(piece.secret));
    return { ...entry, ...maskedPlace(entry), text, secret: secret || undefined };
  });
}

function entryOf(passage: Passage, waiting: boolean): Entry {
  const { id, store, file, kind, line, text, role, section, group, parent } = passage;
  const { project, threadIds, evidence, marks, updatedAt, repeat } = passage;
  // oxfmt-ignore
  return {
    id, store, file, kind, line, text, role, section, group, parent,
    project, threadIds, evidence, marks, updatedAt, repeat, waiting: waiting || undefined,
  };
}

/**
 * Secrets are found in the whole file, since a line of a private key shows nothing by itself. An entry's
 * text is unwrapped, so they are found in it again by their pieces, which are listed here by line.
 */
const secretPieces = cachedBy((host, file: StoreFile): Map<number, Piece[]> => {
  const pieces = new Map<number, Piece[]>();
  for (const { start, end } of secretsOf(host, file)) {
    const secret = file.text.slice(start, end);
    const first = linesOf(host, file).indexAt(start) + 1;
    for (const [index, line] of secret.split(lineBreak).entries()) {
      const piece = {
        text: line
          .replaceAll('\u00A0', ' ')
          .replace(/^\s*(?:[-*+] )?/, '')
          .trim(),
        secret,
      };
      if (piece.text && !pieces.get(first + index)?.push(piece)) pieces.set(first + index, [piece]);
    }
  }
  return pieces;
});

/** The longest first, as one secret may hold another. */
function piecesNear({ line, endLine }: Passage, pieces: Map<number, Piece[]>): Piece[] {
  const near = Array.from({ length: endLine - line + 1 }, (_, index) => pieces.get(line + index) ?? []);
  return near.flat().toSorted((a, b) => b.text.length - a.text.length);
}

function withoutPiece(text: string, piece: Piece): string {
  return text.replaceAll(piece.text, maskSlice(piece.text, [{ start: 0, end: piece.text.length }]));
}

function maskedPlace({ section, group, project }: Entry): Pick<Entry, 'section' | 'group' | 'project'> {
  return {
    section: maskSecrets(section),
    group: group && maskSecrets(group),
    project: project && maskSecrets(project),
  };
}
