import { posix } from 'node:path';
import type { Draft } from '../changes/draft.ts';
import { keepResource } from '../changes/resources.ts';
import type { StoreView } from '../changes/store-view.ts';
import { roleOf } from '../codex/file-roles.ts';
import type { Host } from '../core/host.ts';
import { repointed } from '../curation/rewrite.ts';
import { documentOf } from '../memories/passages.ts';
import { digestOf } from './archive.ts';
import { mergeDurable, mergeSummary } from './merge-derived.ts';
import { asResource, factsOf, lastingPlace, linesIn, type Piece, pieceOf, withoutKnown } from './pieces.ts';

const isWrittenByConsolidation = (file: string): boolean => ['summary', 'durable'].includes(roleOf(file));

/** Adds pieces to one store. It only creates files, and adds lines to the summary and `MEMORY.md`. */
export class Merge {
  summaryFull = false;

  /** The `plain` facts that the next consolidation will read, and of those that the last one wrote. */
  readonly #inputs = new Set<string>();
  readonly #outputs = new Set<string>();
  /** In lower case, since most file systems ignore case. */
  readonly #taken = new Set<string>();

  constructor(
    host: Host,
    private readonly draft: Draft,
    private readonly view: StoreView,
  ) {
    for (const entry of view.files) {
      const { file, role } = entry;
      this.#taken.add(file.toLowerCase());
      if (!file.endsWith('.md') || role === 'leftover' || role === 'unloaded') continue;
      const known = isWrittenByConsolidation(file) ? this.#outputs : this.#inputs;
      const lines = linesIn(documentOf(host, entry, view.version).passages);
      for (const { plain } of factsOf({ lines })) known.add(plain);
    }
  }

  /** Takes the pieces that came from one store. */
  add(pieces: Piece[]): void {
    const before = this.#taken.size;
    const moves = this.#addInputs(pieces.filter(({ file }) => !isWrittenByConsolidation(file)));
    const outputs = pieces
      .filter(({ file }) => isWrittenByConsolidation(file))
      .map((piece) => pieceOf({ ...piece, bytes: repointed(piece.bytes, moves) }));
    for (const output of outputs) this.#keepUnsourced(output);
    // Consolidation rewords these, so their lines would look new each time that the same archive came.
    if (this.#taken.size === before) return;
    const { version } = this.view;
    for (const output of outputs) {
      if (roleOf(output.file) === 'summary') {
        if (!mergeSummary(this.draft, version, output)) this.summaryFull = true;
      } else if (version === 'v1') mergeDurable(this.draft, output);
    }
  }

  /** Gives the new place of each file that has one. */
  #addInputs(pieces: Piece[]): Map<string, string> {
    const moves = new Map<string, string>();
    const learned: string[] = [];
    for (const piece of pieces) {
      const place = lastingPlace(piece, this.view.version);
      const facts = factsOf(piece).map(({ plain }) => plain);
      const isKnown = facts.length > 0 && facts.every((fact) => this.#inputs.has(fact));
      const isGuided = roleOf(place) === 'instructions' && this.#isTaken(place);
      const kept = isKnown || isGuided ? this.#isTaken(place) && place : this.#keep(place, piece.bytes);
      if (kept && roleOf(piece.file) !== 'recent') moves.set(piece.file, kept);
      for (const fact of facts) learned.push(fact);
    }
    for (const fact of learned) this.#inputs.add(fact);
    return moves;
  }

  /** Consolidation drops a line that no input supports, so such lines become an input. */
  #keepUnsourced(output: Piece): void {
    const facts = factsOf(output);
    if (facts.every(({ plain }) => this.#inputs.has(plain) || this.#outputs.has(plain))) return;
    this.#keep(asResource(output.file), withoutKnown(output.bytes, facts, this.#inputs));
    for (const { plain } of facts) this.#inputs.add(plain);
  }

  #keep(place: string, bytes: Buffer): string {
    const { version } = this.view;
    const fits = !this.#isTaken(place) || this.draft.read(version, place)?.equals(bytes);
    const file = fits ? place : twinOf(place, bytes);
    if (this.#isTaken(file)) return file;
    this.#taken.add(file.toLowerCase());
    if (file.startsWith('extensions/codex_memories/resources/'))
      keepResource(this.draft, version, file, bytes);
    else this.draft.write(version, file, bytes);
    return file;
  }

  #isTaken(file: string): boolean {
    return this.#taken.has(file.toLowerCase());
  }
}

/** Where a place is taken by something else, a digest of the content tells the two apart. */
function twinOf(place: string, bytes: Buffer): string {
  const { dir, name, ext } = posix.parse(roleOf(place) === 'skill' ? asResource(place) : place);
  return posix.join(dir, `${name}-${digestOf(bytes).slice(0, 8)}${ext}`);
}
