import { diffArrays } from 'diff';
import { addTo } from '../core/collections.ts';
import { bare, byteOrderMark, bytesOf, lineEndOf, linesOf } from './lines.ts';

/** Where the lines of `base` were replaced by `added`. */
interface Hunk {
  start: number;
  end: number;
  added: string[];
}

/** Past this many differing lines the exact diff takes seconds, and one coarse hunk serves instead. */
const longestDiff = 3000;

/**
 * Makes in `current` the edit that turned `base` into `target`, and keeps all else that `current` has
 * gained or lost since. A model may have rewritten the file, so lines are placed by landmarks and
 * never conflict. `null` is a file that does not exist.
 */
export function replay(base: Buffer | null, target: Buffer | null, current: Buffer | null): Buffer | null {
  if (sameBytes(current, base) || sameBytes(current, target)) return target;
  const [from = [], to = [], now = []] = [base, target, current].map((bytes) =>
    bytes ? linesOf(bytes) : [],
  );
  // Headings that we brought into a new file hold up whatever Codex has put under them since.
  const merged = replayLines(target ? from : from.filter((line) => /^\s*[-*] /.test(line)), to, now);
  return merged.length === 0 && !(current && target) ? null : bytesOf(merged);
}

export function sameBytes(a: Buffer | null, b: Buffer | null): boolean {
  return a && b ? a.equals(b) : a === b;
}

function replayLines(base: string[], target: string[], current: string[]): string[] {
  const { places, after } = align(base, current);
  const surplus = surplusOf(current, target);
  const dropped = new Set<number>();
  const inserted = new Map<number, string[]>();
  const positions = positionsOf(current);

  for (const { start, end, added } of hunksOf(base, target)) {
    for (let index = start; index < end; index++) {
      const key = bare(base[index] ?? '');
      const place = places[index] ?? positions.get(key)?.find((at) => !dropped.has(at));
      if (place !== undefined && key !== '' && settle(surplus, key, 1)) dropped.add(place);
    }
    const missing = added.filter((line) => bare(line) === '' || settle(surplus, bare(line), -1));
    if (missing.every((line) => bare(line) === '')) continue;
    const place = after[start] ?? current.length;
    for (const line of missing) addTo(inserted, place, line);
  }

  const lineEnd = lineEndOf(current.length > 0 ? current : target);
  const lines = [...current, ''].flatMap((line, index) => [
    ...(inserted.get(index) ?? []).map((added) =>
      added.startsWith(byteOrderMark) ? added.slice(byteOrderMark.length) : added,
    ),
    ...(dropped.has(index) || line === '' ? [] : [line]),
  ]);
  return lines.map((line, index) =>
    line.endsWith('\n') || index === lines.length - 1 ? line : line + lineEnd,
  );
}

function hunksOf(base: string[], target: string[]): Hunk[] {
  const parts = diffArrays(base.map(bare), target.map(bare), { maxEditLength: longestDiff });
  if (!parts) return coarseHunks(base, target);
  const hunks: Hunk[] = [];
  let [inBase, inTarget] = [0, 0];
  for (const { added, removed, count } of parts) {
    if (added) hunks.push({ start: inBase, end: inBase, added: target.slice(inTarget, inTarget + count) });
    if (removed) hunks.push({ start: inBase, end: inBase + count, added: [] });
    if (!added) inBase += count;
    if (!removed) inTarget += count;
  }
  return hunks;
}

/** The stretches between the lines that `align` can pair. */
function coarseHunks(base: string[], target: string[]): Hunk[] {
  const hunks: Hunk[] = [];
  let [start, next] = [0, 0];
  for (const [end, place] of [...align(base, target).places, target.length].entries()) {
    if (place === undefined || place < next) continue;
    if (end > start || place > next) hunks.push({ start, end, added: target.slice(next, place) });
    [start, next] = [end + 1, place + 1];
  }
  return hunks;
}

/**
 * Pairs the lines that occur once on each side, and the runs that follow them. `places` says where each
 * line of `base` is now; `after` says where to insert what stood before it.
 */
function align(base: string[], current: string[]): Record<'places' | 'after', (number | undefined)[]> {
  const [inBase, inCurrent] = [positionsOf(base), positionsOf(current)];
  const places: (number | undefined)[] = [];
  const after: (number | undefined)[] = [];
  let next: number | undefined;
  for (const [index, line] of base.entries()) {
    const key = bare(line);
    const twins = inCurrent.get(key) ?? [];
    const expected = next ?? (index === 0 ? 0 : -1);
    const follows = current[expected] !== undefined && bare(current[expected]) === key;
    const landmark = key !== '' && twins.length === 1 && inBase.get(key)?.length === 1;
    const place = follows ? expected : landmark ? twins[0] : undefined;
    places.push(place);
    after.push(next ?? place);
    if (place !== undefined) next = place + 1;
  }
  after.push(next);
  return { places, after };
}

function positionsOf(lines: string[]): Map<string, number[]> {
  const positions = new Map<string, number[]>();
  for (const [index, line] of lines.entries()) addTo(positions, bare(line), index);
  return positions;
}

/** How many more times each line occurs than it should; negative for a line that is missing. */
function surplusOf(current: string[], target: string[]): Map<string, number> {
  const surplus = new Map<string, number>();
  for (const key of current.map(bare)) surplus.set(key, (surplus.get(key) ?? 0) + 1);
  for (const key of target.map(bare)) surplus.set(key, (surplus.get(key) ?? 0) - 1);
  return surplus;
}

/** Takes one step toward no surplus, if the line is off in the direction of `sign`. */
function settle(surplus: Map<string, number>, key: string, sign: 1 | -1): boolean {
  const count = surplus.get(key) ?? 0;
  if (Math.sign(count) !== sign) return false;
  surplus.set(key, count - sign);
  return true;
}
