import { threadRows } from '../codex/thread-rows.ts';
import type { Host } from '../core/host.ts';
import { projectKey, projectName } from '../memories/projects.ts';
import type { ForgetTarget, Ticks } from '../protocol/changes.ts';
import { Failure } from '../protocol/failure.ts';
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
}

type Found = Pick<Selection, 'subject' | 'matches' | 'dropped'>;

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
  return [...ids].filter((id) => threadRows(host).byId.has(id));
}

function selectEntries(statements: Statement[], ids: string[]): Found {
  const chosen = ids.map((id) => {
    const statement = statements.find(({ key }) => key === id);
    if (!statement) throw new Failure({ code: 'memory-not-found', id });
    return statement;
  });
  const corpus = corpusOf(statements);
  const found = chosen
    .flatMap((statement) => [statement, ...nestedIn(statement, statements)])
    .flatMap((statement) => new Rewordings(statement, statements, corpus).find());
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
    subject: [...threads].map((id) => byId.get(id)?.title || id).join(' · '),
    matches,
    dropped: threads,
  };
}

/** Its threads that Codex has yet to mine are excluded too, or the project would be back within days. */
function selectProject(host: Host, statements: Statement[], project: string): Found {
  const key = projectKey(projectName(project));
  const isIt = (folder: string | undefined): boolean =>
    folder !== undefined && projectKey(projectName(folder)) === key;
  const claims = ({ passage }: Statement): boolean => isIt(passage?.project);
  const threads = new Set([
    ...statements.flatMap((statement) => (statement.owner && claims(statement) ? statement.owner : [])),
    ...threadRows(host).rows.flatMap(({ id, cwd, mode, archived }) =>
      isIt(cwd) && mode === 'enabled' && !archived ? id : [],
    ),
  ]);
  const matches = contributionOf({ threads, claims }, statements, corpusOf(statements));
  if (threads.size === 0 && matches.length === 0)
    throw new Failure({ code: 'project-not-remembered', project });
  return { subject: project, matches, dropped: threads };
}

function corpusOf(statements: Statement[]): Corpus {
  return new Corpus(statements.map(({ plain }) => plain));
}
