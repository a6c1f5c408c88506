import { addTo } from '../core/collections.ts';
import type { Corpus } from './likeness.ts';
import { likely, type Match } from './rewordings.ts';
import { isDerived } from './sheets.ts';
import type { Statement } from './statements.ts';

/** Whose memories are to go. */
export interface Origin {
  threads: ReadonlySet<string>;
  /** Whether a statement that names no thread belongs to it all the same. */
  claims(statement: Statement): boolean;
}

/**
 * What the summary, `MEMORY.md` and skills hold because of some threads. A line that another
 * thread or a note supports too is offered, but not ticked.
 */
export function contributionOf(origin: Origin, statements: Statement[], corpus: Corpus): Match[] {
  const isOwn = (statement: Statement): boolean =>
    statement.owner ? origin.threads.has(statement.owner) : origin.claims(statement);
  const inputs = statements.filter(({ isFact, sheet }) => isFact && !isDerived(sheet));
  const own = new Set(inputs.filter(isOwn).map(({ plain }) => plain));
  const others = new Set(inputs.filter((statement) => !isOwn(statement)).map(({ plain }) => plain));
  const [closestOwn, closestOther] = [corpus.closestAmong(own), corpus.closestAmong(others)];
  const groups = threadsByGroup(statements);

  const verdict = (statement: Statement): Pick<Match, 'relation' | 'ticked'> | undefined => {
    const { passage, sheet, scope, plain, isFact, owner } = statement;
    if (!passage || passage.role === 'field' || owner) return undefined;
    const noted = passage.marks.includes('note');
    const unnamed = passage.marks.length === 0 && sheet.kind === 'durable';
    const named = passage.threadIds.length > 0 || !unnamed ? passage.threadIds : (groups.get(scope) ?? []);
    const shared = named.some((id) => !origin.threads.has(id));
    if (origin.claims(statement)) return { relation: 'cited', ticked: !noted };
    if (named.some((id) => origin.threads.has(id))) return { relation: 'cited', ticked: !shared && !noted };
    if (named.length > 0 || !isFact || !isDerived(sheet)) return undefined;
    const mine = others.has(plain) && !own.has(plain) ? 0 : closestOwn(plain);
    if (mine < likely.somewhere) return undefined;
    const theirs = closestOther(plain);
    return mine < theirs ? undefined : { relation: 'rewording', ticked: mine > theirs && !noted };
  };
  const matches = statements.flatMap((statement) => {
    const found = verdict(statement);
    return found ? { statement, fact: statement.plain, ...found } : [];
  });
  // What the user would recognise comes before Codex's bookkeeping.
  return matches.toSorted((a, b) => Number(b.statement.isFact) - Number(a.statement.isFact));
}

/** A bullet of `MEMORY.md` that names no task is from whichever threads its group lists. */
function threadsByGroup(statements: Statement[]): Map<string, string[]> {
  const groups = new Map<string, string[]>();
  for (const { passage, scope } of statements) {
    if (passage?.role !== 'source' || !passage.group) continue;
    for (const id of passage.threadIds) addTo(groups, scope, id);
  }
  return groups;
}
