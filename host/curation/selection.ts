import { isAbsolute } from 'node:path';
import { threadRows } from '../codex/thread-rows.ts';
import type { Host } from '../core/host.ts';
import { holds } from '../memories/projects.ts';
import type { ForgetTarget, Ticks } from '../protocol/changes.ts';
import { Failure } from '../protocol/failure.ts';
import { knownSecrets } from '../secrets/known.ts';
import { under } from '../threads/under.ts';
import { contributionOf } from './contribution.ts';
import { Corpus } from './likeness.ts';
import { type Match, Rewordings } from './rewordings.ts';
import { isRegenerated, type Sheet } from './sheets.ts';
import { maskedText, nestedIn, type Statement, statementsOf } from './statements.ts';

/** What forgetting something comes to. */
export interface Selection {
  subject: string;
  sheets: Sheet[];
  statements: Statement[];
  matches: Match[];
  /** Threads that are forgotten whole. */
  dropped: ReadonlySet<string>;
  /** How many of a project's threads ran in a folder under it. */
  inSubfolders?: number;
}

type Found = Pick<Selection, 'subject' | 'matches' | 'dropped' | 'inSubfolders'>;

export function select(host: Host, sheets: Sheet[], target: ForgetTarget): Selection {
  const statements = statementsOf(sheets);
  const found =
    'ids' in target
      ? selectEntries(statements, target.ids)
      : 'threads' in target
        ? selectThreads(host, statements, target.threads)
        : selectProject(host, statements, target.project);
  return { sheets, statements, ...found };
}

/** The user's own ticks. A key that is no longer offered fails, for its line may be another by now. */
export function withTicks(selection: Selection, { also, keep }: Ticks = { also: [], keep: [] }): Selection {
  const offered = new Set(selection.matches.map(({ statement }) => statement.key));
  const chosen = new Map([
    ...also.map((key) => [key, true] as const),
    ...keep.map((key) => [key, false] as const),
  ]);
  const stale = [...chosen.keys()].find((key) => !offered.has(key));
  if (stale !== undefined) throw new Failure({ code: 'memory-not-found', id: stale });
  const matches = selection.matches.map((match) => ({
    ...match,
    ticked: chosen.get(match.statement.key) ?? match.ticked,
  }));
  return { ...selection, matches };
}

/** The threads that lose a line of what Codex would otherwise write again. */
export function keptThreads({ matches, dropped }: Selection): Set<string> {
  const sources = matches.filter(({ ticked, statement }) => ticked && isRegenerated(statement.sheet));
  return new Set(sources.flatMap(({ statement: { owner } }) => (owner && !dropped.has(owner) ? owner : [])));
}

/** A recap may come from another machine, or outlive its thread. */
export function knownThreads(host: Host, ids: Iterable<string>): string[] {
  const wanted = [...ids];
  const known = wanted.length > 0 ? threadRows(host).byId : undefined;
  return wanted.filter((id) => known?.has(id));
}

function selectEntries(statements: Statement[], ids: string[]): Found {
  const chosen = ids.map((id) => {
    const statement = statements.find(({ key }) => key === id);
    if (!statement) throw new Failure({ code: 'memory-not-found', id });
    return statement;
  });
  const corpus = corpusOf(statements);
  const nested = new Set(chosen.flatMap(nestedIn));
  const found = [...chosen, ...statements.filter(({ passage }) => passage && nested.has(passage))].flatMap(
    (statement) => new Rewordings(statement, statements, corpus).find(),
  );
  const rank = ({ relation, ticked }: Match): number => Number(relation !== 'chosen') + Number(!ticked);
  const matches = new Map<Statement, Match>();
  for (const match of found.toSorted((a, b) => rank(a) - rank(b))) {
    if (!matches.has(match.statement)) matches.set(match.statement, match);
  }
  return {
    subject: chosen.map(maskedText).join(' · '),
    matches: [...matches.values()],
    dropped: new Set(),
  };
}

function selectThreads(host: Host, statements: Statement[], ids: string[]): Found {
  const { byId } = threadRows(host);
  const threads = new Set(ids.map((id) => id.toLowerCase()));
  for (const threadId of threads) {
    const isCited = ({ owner, passage }: Statement): boolean =>
      owner === threadId || Boolean(passage?.threadIds.includes(threadId));
    if (!byId.has(threadId) && !statements.some(isCited))
      throw new Failure({ code: 'thread-not-found', threadId });
  }
  const matches = contributionOf({ threads, claims: () => false }, statements, corpusOf(statements));
  return {
    subject: knownSecrets(host).hide([...threads].map((id) => byId.get(id)?.title || id).join(' · ')),
    matches,
    dropped: threads,
  };
}

/** Its threads that Codex has yet to mine are excluded too, or the project would be back within days. */
function selectProject(host: Host, statements: Statement[], project: string): Found {
  const isIn = inProject(project);
  const claims = ({ passage }: Statement): boolean => isIn(passage?.project);
  const folders = new Map<string, string | undefined>();
  for (const statement of statements) {
    if (statement.owner && claims(statement)) folders.set(statement.owner, statement.passage?.project);
  }
  for (const { id, cwd, mode, archived } of threadRows(host).rows) {
    if (mode === 'enabled' && !archived && isIn(cwd)) folders.set(id, cwd);
  }
  const threads = new Set(folders.keys());
  const matches = contributionOf({ threads, claims }, statements, corpusOf(statements));
  if (threads.size === 0 && matches.length === 0)
    throw new Failure({ code: 'project-not-remembered', project });
  const own = new Set(
    [...new Set(folders.values())].filter((folder) => folder && inProject(folder)(project)),
  );
  const below = knownThreads(host, threads).filter((id) => !own.has(folders.get(id)));
  return { subject: project, matches, dropped: threads, inSubfolders: below.length };
}

/** A test for the project and its subfolders. A folder of this machine may also be reached through a link. */
function inProject(project: string): (folder: string | undefined) => boolean {
  const isUnder = isAbsolute(project) ? under(project) : undefined;
  return (folder) =>
    folder !== undefined && (holds(project, folder) || (isAbsolute(folder) && isUnder?.(folder) === true));
}

function corpusOf(statements: Statement[]): Corpus {
  return new Corpus(statements.map(({ plain }) => plain));
}
