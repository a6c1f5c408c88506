import type { Candidate } from '../protocol/changes.ts';
import { type Corpus, isOpposite, isParallel, type Likeness, numbersDiffer } from './likeness.ts';
import { isDerived } from './sheets.ts';
import type { Statement } from './statements.ts';
import { namesIn, wordsOf } from './words.ts';

/** A statement that Forget offers to remove. */
export interface Match extends Pick<Candidate, 'relation' | 'ticked'> {
  statement: Statement;
  /** The text of the fact that it is a wording of. */
  fact: string;
}

/** What a score means. A fact must come from somewhere, so a faint likeness is enough where it is known to be. */
export const likely = { anywhere: 0.6, somewhere: 0.3, inItsSource: 0.15 };
const contained = 0.9;
const mostRanked = 200;
const mostUnticked = 8;
/** One in each of the recap, the raw memories, `MEMORY.md` and the summary. */
const mostWordings = 4;

interface Ranked extends Likeness {
  statement: Statement;
}

/**
 * Finds one fact in its other wordings. Models reword as a fact moves from a recap to the raw memories,
 * `MEMORY.md` and the summary, so words alone decide only the clear cases, and provenance the rest.
 */
export class Rewordings {
  readonly #matches = new Map<Statement, Match>();
  /** The texts of the ticked facts. */
  readonly #wordings = new Set<string>();
  readonly #ranked: Ranked[];
  /** A rewording may share no word with its fact but a name, and one that hardly any other line has is a trace. */
  readonly #names: string[];
  /** The texts of the other facts in the same list. */
  readonly #neighbours: Set<string>;

  constructor(
    private readonly chosen: Statement,
    private readonly statements: Statement[],
    private readonly corpus: Corpus,
  ) {
    this.#ranked = this.#rank(corpus.around(chosen.plain));
    this.#names = namesIn(chosen.text).filter((name) => corpus.countHolding(name) <= mostWordings);
    this.#neighbours = new Set(
      statements.filter((other) => isBeside(chosen, other)).map(({ plain }) => plain),
    );
    this.#tick(chosen);
  }

  find(): Match[] {
    for (const ranked of this.#ranked) if (this.#isClear(ranked)) this.#tick(ranked.statement);
    if (standsAlone(this.chosen)) this.#trace();
    for (const statement of this.statements) {
      if (this.#wordings.has(statement.plain)) this.#tick(statement);
    }
    return [...this.#matches.values(), ...this.#similar()];
  }

  /** Looks wherever the fact should be and has not been found: among the inputs, in what they became, in its source threads. */
  #trace(): void {
    if (this.#sourceThreads().size === 0) this.#tickBest(({ sheet }) => !isDerived(sheet), likely.somewhere);
    for (const kind of ['durable', 'summary'])
      this.#tickBest(({ sheet }) => sheet.kind === kind, likely.somewhere);
    for (const scope of this.#sourceScopes())
      this.#tickBest((other) => other.scope === scope, likely.inItsSource);
  }

  #rank(likenesses: Map<string, Likeness>): Ranked[] {
    const closest = [...likenesses].toSorted(([, a], [, b]) => b.score - a.score);
    const kept = new Map(closest.filter(([, { covered }], at) => at < mostRanked || covered >= contained));
    return this.statements
      .flatMap((statement) => {
        const likeness = kept.get(statement.plain);
        return likeness ? { statement, ...likeness } : [];
      })
      .toSorted((a, b) => b.score - a.score);
  }

  #isClear({ statement, score, covered }: Ranked): boolean {
    const { chosen } = this;
    if (statement.plain === chosen.plain) return true;
    if (isOpposite(chosen.plain, statement.plain)) return false;
    if (statement.sheet.kind === 'skill' && statement.passage?.role === 'field') return false;
    if (covered >= contained && this.#restates(statement)) return true;
    if (!statement.isFact || score < likely.anywhere || statement.scope === chosen.scope) return false;
    return !isParallel(chosen.plain, statement.plain) && this.#couldBeIt(statement);
  }

  /** A line with all of a fact's words says it too, unless the fact is so short that any line might. */
  #restates({ plain }: Statement): boolean {
    const words = wordsOf(this.chosen.plain);
    const theirs = new Set(wordsOf(plain));
    if (words.length < 3 || !words.every((word) => theirs.has(word))) return false;
    // A model does not list one fact twice in a row, so a longer bullet beside it is a special case or an exception.
    const isNeighbour = this.#neighbours.has(plain) && !this.#names.some((name) => plain.includes(name));
    return !isNeighbour && !isParallel(this.chosen.plain, plain);
  }

  /** Not if it is closer to a neighbour of one of the fact's wordings: then it is that neighbour's fact. */
  #couldBeIt(statement: Statement): boolean {
    if (numbersDiffer(this.chosen.plain, statement.plain) || isOpposite(this.chosen.plain, statement.plain))
      return false;
    const own = this.#closeness(statement);
    const scopes = new Set([...this.#matches.keys()].map(({ scope }) => scope));
    return !this.statements.some(
      (other) =>
        other.isFact &&
        scopes.has(other.scope) &&
        other.scope !== statement.scope &&
        !this.#wordings.has(other.plain) &&
        this.corpus.compare(statement.plain, other.plain).score > own &&
        !this.#isBetterCopy(other),
    );
  }

  /** A neighbour that is itself much like the fact proves nothing, unless it stands beside the fact. */
  #isBetterCopy(other: Statement): boolean {
    return (
      other.scope !== this.chosen.scope &&
      this.#closeness(other) >= likely.anywhere &&
      !isParallel(this.chosen.plain, other.plain)
    );
  }

  #closeness({ plain }: Statement): number {
    return this.corpus.closest(plain, this.#wordings);
  }

  /** Where nothing is ticked among the statements that `belongs` picks, ticks the closest that is close enough. */
  #tickBest(belongs: (statement: Statement) => boolean, least: number): void {
    if ([...this.#matches.keys()].some((statement) => statement.isFact && belongs(statement))) return;
    const best = this.statements
      .filter((statement) => belongs(statement) && standsAlone(statement))
      .map((statement) => ({ statement, score: this.#closeness(statement) }))
      .filter(
        ({ statement, score }) =>
          score >= least || this.#names.some((name) => statement.plain.includes(name)),
      )
      .toSorted((a, b) => b.score - a.score)
      .slice(0, 3)
      .find(({ statement }) => this.#couldBeIt(statement));
    if (best) this.#tick(best.statement);
  }

  #sourceThreads(): Set<string> {
    const ticked = [...this.#matches.keys()].filter(({ isFact }) => isFact);
    return new Set(ticked.flatMap(({ owner, passage }) => owner ?? passage?.threadIds ?? []));
  }

  #sourceScopes(): Set<string> {
    const threads = this.#sourceThreads();
    return new Set(
      this.statements
        .filter(({ isFact, owner }) => isFact && threads.has(owner ?? ''))
        .map(({ scope }) => scope),
    );
  }

  #tick(statement: Statement): void {
    this.#matches.set(statement, {
      statement,
      relation: this.#relationOf(statement),
      ticked: true,
      fact: this.chosen.plain,
    });
    if (statement.isFact || statement === this.chosen) this.#wordings.add(statement.plain);
  }

  #relationOf(statement: Statement): Match['relation'] {
    if (statement === this.chosen) return 'chosen';
    if (!isDerived(statement.sheet)) return 'source';
    return statement.plain === this.chosen.plain ? 'repeat' : 'rewording';
  }

  /** What the user may know to be the same fact: near misses, then the rest of a source that shows no trace of it. */
  #similar(): Match[] {
    const near = this.#ranked
      .filter(({ score }) => score >= likely.inItsSource)
      .map(({ statement }) => statement);
    const traced = new Set([...this.#matches.keys()].map(({ scope }) => scope));
    const untraced = new Set([...this.#sourceScopes()].filter((scope) => !traced.has(scope)));
    const rest = this.statements.filter(({ isFact, scope }) => isFact && untraced.has(scope));
    const unticked = near.filter((statement) => !this.#matches.has(statement)).slice(0, mostUnticked);
    return [...new Set([...unticked, ...rest.slice(0, mostRanked)])].map((statement) => ({
      statement,
      relation: 'similar',
      ticked: false,
      fact: this.chosen.plain,
    }));
  }
}

function isBeside(a: Statement, b: Statement): boolean {
  const isSameList = a.passage?.section === b.passage?.section && a.passage?.parent === b.passage?.parent;
  return a.isFact && b.isFact && a.scope === b.scope && isSameList;
}

/** Whether it states one fact. A topic of the summary's index, a step of a skill or a list of files is too loose for a guess. */
function standsAlone({ isFact, passage, sheet, plain }: Statement): boolean {
  if (
    !isFact ||
    !passage ||
    sheet.kind === 'skill' ||
    passage.section === 'References' ||
    plain.endsWith(':')
  )
    return false;
  return sheet.kind !== 'summary' || passage.project === undefined || passage.parent !== undefined;
}
