import type { StoreFile } from '../codex/store-files.ts';
import { addTo } from '../core/collections.ts';
import type { Entry } from '../protocol/memories.ts';
import { readableDismissals } from '../secrets/dismissed.ts';
import type { KnownSecrets } from '../secrets/known.ts';
import { maskSecrets, maskSlice } from '../secrets/mask.ts';
import { secretsOf } from '../secrets/scan.ts';
import { cachedBy } from './file-cache.ts';
import { lineBreak, Lines } from './lines.ts';
import type { Passage } from './parse.ts';
import { passagesIn } from './passages.ts';
import { isFolder } from './projects.ts';
import type { Scope } from './scope.ts';

const linesOf = cachedBy((_host, entry: StoreFile) => new Lines(entry.text));

/** One line's share of a secret. */
interface Piece {
  text: string;
  secret: string;
}

/** The entries of a file that `keep` accepts, fit to leave the host. */
export function entriesIn(
  { host, snapshot, known }: Pick<Scope, 'host' | 'snapshot' | 'known'>,
  file: StoreFile,
  keep: (passage: Passage) => boolean = () => true,
  waiting = false,
): Entry[] {
  const passages = passagesIn(host, snapshot, file).filter(keep);
  if (known.inFile(file).length === 0) return passages.map((passage) => entryOf(passage, waiting));

  const [pieces, isDismissed] = [secretPieces(host, file), readableDismissals(host)];
  return passages.map((passage) => {
    const entry = entryOf(passage, waiting);
    const near = piecesNear(passage, pieces);
    const text = near.length > 0 ? maskSecrets(near.reduce(withoutPiece, entry.text)) : entry.text;
    const secret = text !== entry.text && near.some((piece) => !isDismissed(piece.secret));
    return { ...entry, ...maskedPlace(entry, known), text: known.hide(text), secret: secret || undefined };
  });
}

/** A folder stays as it is, even if a password has the same name, since Forget Project goes by it. */
export function shownProject(project: string | undefined, known: KnownSecrets): string | undefined {
  return project && (isFolder(project) ? maskSecrets(project) : known.mask(project));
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
      if (piece.text) addTo(pieces, first + index, piece);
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

function maskedPlace(
  { section, group, project }: Entry,
  known: KnownSecrets,
): Pick<Entry, 'section' | 'group' | 'project'> {
  return {
    section: known.mask(section),
    group: group && known.mask(group),
    project: shownProject(project, known),
  };
}
