import { posix } from 'node:path';
import type { Draft } from '../changes/draft.ts';
import { keepResource } from '../changes/resources.ts';
import type { StoreView } from '../changes/store-view.ts';
import { roleOf } from '../codex/file-roles.ts';
import { repointed } from '../curation/rewrite.ts';
import { digestOf } from './archive.ts';
import { mergeDurable, mergeSummary } from './merge-derived.ts';
import { asResource, factsOf, lastingPlace, type Piece, withoutKnown } from './pieces.ts';

const isWrittenByConsolidation = (file: string): boolean => ['summary', 'durable'].includes(roleOf(file));

/** Adds pieces to one store. It only creates files, and adds lines to the summary and `MEMORY.md`. */
export class Merge {
  summaryFull = false;

  /** The fingerprints of the facts that the next consolidation will read, and of those that the last one wrote. */
  readonly #inputs = new Set<string>();
  readonly #outputs = new Set<string>();
  /** In lower case, since most file systems ignore case. */
  readonly #taken = new Set<string>();

  constructor(
    private readonly draft: Draft,
    private readonly view: StoreView,
  ) {
    for (const { file, problem } of view.files) {
      this.#taken.add(file.toLowerCase());
      const bytes = problem || ['leftover', 'unloaded'].includes(roleOf(file)) ? null : view.read(file);
      const known = isWrittenByConsolidation(file) ? this.#outputs : this.#inputs;
      for (const { hash } of bytes ? factsOf({ store: view.version, file, bytes }) : []) known.add(hash);
    }
  }

  /** Takes the pieces that came from one store. */
  add(pieces: Piece[]): void {
    const before = this.#taken.size;
    const moves = this.#addInputs(pieces.filter(({ file }) => !isWrittenByConsolidation(file)));
    const outputs = pieces
      .filter(({ file }) => isWrittenByConsolidation(file))
      .map((piece) => ({ ...piece, bytes: repointed(piece.bytes, moves) }));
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
      const hashes = factsOf(piece).map(({ hash }) => hash);
      const isKnown = hashes.length > 0 && hashes.every((hash) => this.#inputs.has(hash));
      const isGuided = roleOf(place) === 'instructions' && this.#isTaken(place);
      const kept = isKnown || isGuided ? this.#isTaken(place) && place : this.#keep(place, piece.bytes);
      if (kept && roleOf(piece.file) !== 'recent') moves.set(piece.file, kept);
      for (const hash of hashes) learned.push(hash);
    }
    for (const hash of learned) this.#inputs.add(hash);
    return moves;
  }

  /** Consolidation drops a line that no input supports, so such lines become an input. */
  #keepUnsourced(output: Piece): void {
    const facts = factsOf(output);
    if (facts.every(({ hash }) => this.#inputs.has(hash) || this.#outputs.has(hash))) return;
    this.#keep(asResource(output.file), withoutKnown(output.bytes, facts, this.#inputs));
    for (const { hash } of facts) this.#inputs.add(hash);
  }

  /** Where the place is taken by something else, a digest of the content tells the two apart. */
  #keep(place: string, bytes: Buffer): string {
    const { version } = this.view;
    const beside = roleOf(place) === 'skill' ? asResource(place) : place;
    const { dir, name, ext } = posix.parse(beside);
    const twin = posix.join(dir, `${name}-${digestOf(bytes).slice(0, 8)}${ext}`);
    const file = !this.#isTaken(place) || this.draft.read(version, place)?.equals(bytes) ? place : twin;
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
