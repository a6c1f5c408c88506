import type { StoreFile } from '../codex/store-files.ts';
import { storesOf } from '../codex/stores.ts';
import { summaryFile, summaryLimit, type SummaryCut } from '../codex/summary-cut.ts';
import type { Host } from '../core/host.ts';
import type { Given, GivenPart } from '../protocol/memories.ts';
import type { Message } from '../protocol/messages.ts';
import type { KnownSecrets } from '../secrets/known.ts';
import { maskSlice } from '../secrets/mask.ts';
import { resolveSettings } from '../settings/resolve.ts';
import { shownProject } from './entries.ts';
import { type Snapshot, snapshotOf } from './file-cache.ts';
import { Lines } from './lines.ts';
import { documentOf, projectIn } from './passages.ts';
import { relationOf } from './projects.ts';
import { scopeOf } from './scope.ts';
import { readSummary, type Summary } from './summary.ts';

/** A range of the summary's bytes. */
interface Run {
  project?: string;
  start: number;
  end: number;
}

type Extent = Pick<Given, 'bytes' | 'limit' | 'cut' | 'withheld'>;

/** What a thread started now in `cwd` is given. Codex gives every project the same text. */
export function givenOf(host: Host, cwd: string): Given {
  const { snapshot, known } = scopeOf(host, storesOf(host, cwd));
  const file = snapshot.byName.get(summaryFile);
  const summary = readSummary(file);
  const { bytes, cut } = summary;
  const basics = { store: snapshot.store.version, ...extentOf(host, cwd, summary) };
  if (!file || basics.bytes === 0) return { ...basics, text: '', parts: [], secrets: 0 };

  const lineOf = givenLines(bytes, cut);
  return {
    ...basics,
    ...(basics.withheld ? { text: '', secrets: 0 } : maskedText(known, file, bytes, cut)),
    parts: runsOf(host, snapshot, file, cut).map((run) => ({
      project: shownProject(run.project, known),
      ...partOf(run, cut, lineOf, cwd),
    })),
  };
}

/** How much that thread is given. It holds no text, so it waits for no scan of the store. */
export function givenExtent(host: Host, cwd: string): Extent {
  const { byName } = snapshotOf(host, storesOf(host, cwd).active);
  return extentOf(host, cwd, readSummary(byName.get(summaryFile)));
}

function extentOf(host: Host, cwd: string, { bytes, unusable, cut }: Summary): Extent {
  const empty = cut.end === cut.start;
  return {
    bytes: cut.end - cut.start,
    limit: summaryLimit,
    cut: cut.marker
      ? { bytes: cut.tailStart - cut.headEnd, line: givenLines(bytes, cut)(cut.headEnd) }
      : null,
    withheld: switchedOff(host, cwd) ?? unusable ?? (empty ? { code: 'given-no-summary' } : null),
  };
}

function switchedOff(host: Host, cwd: string): Message | undefined {
  const { enabled, values } = resolveSettings(host, cwd);
  if (!enabled) return { code: 'given-memories-off' };
  return values.use_memories ? undefined : { code: 'given-use-off' };
}

/** Secrets are found before the cut, which may leave half of one. */
function maskedText(
  known: KnownSecrets,
  file: StoreFile,
  bytes: Buffer,
  cut: SummaryCut,
): Pick<Given, 'text' | 'secrets'> {
  const secrets = known.inFile(file);
  const [start = 0, headEnd = 0, tailStart = 0, end = 0] = [
    cut.start,
    cut.headEnd,
    cut.tailStart,
    cut.end,
  ].map((offset) => bytes.toString('utf8', 0, offset).length);
  return {
    text:
      maskSlice(file.text, secrets, start, headEnd) +
      cut.marker +
      maskSlice(file.text, secrets, tailStart, end),
    secrets: secrets.filter((secret) => secret.start < headEnd || secret.end > tailStart).length,
  };
}

/** The line of the given text on which a byte of the file lands. A byte that is cut lands on the marker. */
function givenLines(bytes: Buffer, { start, headEnd, tailStart }: SummaryCut): (offset: number) => number {
  const lines = new Lines(bytes.toString('latin1'));
  return (offset) => {
    const inHead = lines.indexAt(Math.min(offset, headEnd)) - lines.indexAt(start);
    return 1 + inHead + lines.indexAt(Math.max(offset, tailStart)) - lines.indexAt(tailStart);
  };
}

/** Splits the summary at each heading where the project changes. */
function runsOf(host: Host, snapshot: Snapshot, file: StoreFile, cut: SummaryCut): Run[] {
  const runs: Run[] = [{ start: cut.start, end: cut.end }];
  for (const part of documentOf(host, file, snapshot.store.version).parts) {
    const project = projectIn(host, snapshot, part.project);
    const last = runs.at(-1);
    if (!last || last.project === project) continue;
    last.end = part.start;
    runs.push({ project, start: part.start, end: cut.end });
  }
  return runs;
}

function partOf(
  { project, start, end }: Run,
  cut: SummaryCut,
  lineOf: (offset: number) => number,
  cwd: string,
): GivenPart {
  const lost = Math.max(0, Math.min(end, cut.tailStart) - Math.max(start, cut.headEnd));
  const givenBytes = end - start - lost;
  return {
    relation: project ? relationOf(project, cwd) : undefined,
    bytes: end - start,
    givenBytes,
    lines: givenBytes > 0 ? { first: lineOf(start), last: lineOf(end - 1) } : undefined,
  };
}
