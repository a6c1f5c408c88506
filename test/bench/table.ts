import type { Figure } from './bench.ts';

export interface Result extends Figure {
  section: string;
  /** The number of threads; none if the work doesn't depend on it. */
  size?: number;
}

const rounded = (value: number, digits = value < 10 ? 2 : 3) =>
  value.toLocaleString('en', { maximumSignificantDigits: digits });

export function isMet({ ours, baseline = 0, ratio = 0, limit = Infinity }: Figure) {
  return ours <= limit && baseline >= ours * ratio;
}

/** Markdown: a table for each section, with a row for each work and a column for each size. */
export function tablesOf(results: Result[]) {
  return groupsOf(results, (result) => result.section)
    .map((section) => `### ${section[0].section}\n\n${tableOf(section)}\n`)
    .join('\n');
}

function tableOf(results: Result[]) {
  const sizes = [...new Set(results.map((result) => result.size))];
  const head = sizes.map((size) => (size ? `${size.toLocaleString('en')} threads` : 'figure'));
  const rows = groupsOf(results, (result) => result.name).map((work) => [
    work[0].name,
    ...sizes.map((size) => cellOf(work.find((result) => result.size === size))),
    work[0].against ?? '',
    work.map(targetOf).find(Boolean) ?? '',
  ]);
  const titles = ['work', ...head, 'baseline', 'target'];
  const isUsed = (_: string, column: number) => rows.some((row) => row[column]);
  return [titles, titles.map(() => '---'), ...rows]
    .map((cells) => `| ${cells.filter(isUsed).join(' | ')} |`)
    .join('\n');
}

function cellOf(result: Result | undefined) {
  if (!result) return '';
  const { ours, baseline, unit } = result;
  const figures = [ours, baseline].flatMap((value) => (value === undefined ? [] : rounded(value)));
  const ratio = baseline && ours && baseline >= ours ? ` (${rounded(baseline / ours, 2)}×)` : '';
  return `${figures.join(' / ')} ${unit}${ratio}${isMet(result) ? '' : ' **missed**'}`;
}

function targetOf({ ratio, limit, unit }: Result) {
  if (ratio !== undefined) return `${ratio}×`;
  return limit === undefined ? '' : `≤ ${rounded(limit)} ${unit}`;
}

function groupsOf(results: Result[], keyOf: (result: Result) => string) {
  return [...new Set(results.map(keyOf))].map((key) => results.filter((result) => keyOf(result) === key));
}
