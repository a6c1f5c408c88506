import { t } from '@vscode/l10n';
import { type Command, Option } from 'commander';
import { type StoreVersion, storeVersions } from '../protocol/core.ts';
import { shownFile } from '../protocol/file-names.ts';
import type { Entry, Listing, SearchResult } from '../protocol/memories.ts';
import { type Message, say } from '../protocol/messages.ts';
import { sayGiven, sayGivenPart, sayMarks } from '../protocol/wording/memories.ts';
import type { Cli } from './cli.ts';
import { allowDashedText } from './dashed-text.ts';

interface Flags {
  store?: StoreVersion;
  all?: boolean;
  words?: boolean;
}

const page = 200;

export function addCommands(program: Command, cli: Cli): void {
  const storeOption = (): Option =>
    new Option('--store <version>', t('the store to read (default: the one that Codex uses)')).choices(
      storeVersions,
    );
  const noteAll = (messages: Message[]): void => messages.forEach((message) => cli.note(say(message)));

  program
    .command('list')
    .description(t('list what Codex remembers, with the id of each entry'))
    .option('--all', t('also Codex’s bookkeeping, raw memories and every recap'))
    .addOption(storeOption())
    .action(async ({ store, all }: Flags) => {
      const listing = await cli.call('memories/list', { store, all });
      cli.print(listing, () => describeListing(listing, all));
      noteAll([...listing.problems, ...listing.notices]);
    });

  allowDashedText(program.command('search'))
    .description(t('find text in all memory files, ignoring case and width'))
    .argument('<query...>', t('the text to find'))
    .option('--words', t('find lines that hold each word, in any order'))
    .option('--all', t('print every hit, not only the first {count}', { count: page }))
    .addOption(storeOption())
    .action(async (query: string[], { store, all, words }: Flags) => {
      const limit = all ? Number.MAX_SAFE_INTEGER : page;
      const result = await cli.call('memories/search', { query: query.join(' '), store, words, limit });
      cli.print(result, () => describeHits(result));
      noteAll(result.problems);
    });

  program
    .command('given')
    .description(t('print the summary exactly as a new thread gets it'))
    .action(async () => {
      const given = await cli.call('memories/given', {});
      cli.print(given, () => (given.withheld ? say(given.withheld) : given.text));
      if (cli.json || given.withheld) return;
      const projects = given.parts.filter(({ project, lines }) => project && lines);
      cli.note(['', ...sayGiven(given), ...projects.map(sayGivenPart)]);
    });
}

function describeListing({ memories }: Listing, all = false): string[] {
  const depths = new Map<string | undefined, number>();
  const shown = memories.filter(({ role }) => all || role === 'fact');
  const lines = shown.flatMap((entry, index) => {
    const depth = (depths.get(entry.parent) ?? 0) + 1;
    depths.set(entry.id, depth);
    const marks = sayMarks(entry).map((mark) => ` [${mark}]`);
    const indent = '  '.repeat(depth);
    const row = `  ${entry.id} ${String(entry.line).padStart(5)}${indent}${entry.text.replaceAll('\n', ' ')}${marks.join('')}`;
    return placeOf(entry) === placeOf(shown[index - 1]) ? [row] : ['', placeOf(entry), row];
  });
  return lines.length > 0 ? lines.slice(1) : [t('This store holds no entries yet.')];
}

function placeOf(entry: Entry | undefined): string {
  return [...new Set([entry && shownFile(entry), entry?.project, entry?.section])]
    .filter(Boolean)
    .join(' › ');
}

function describeHits({ total, hits }: SearchResult): string[] {
  if (total === 0) return [t('No line matches.')];
  const lines = hits.map((hit) => `${shownFile(hit)}:${hit.line}: ${hit.text.trim()}`);
  const rest = t('These are the first {shown} of {total} lines. Add --all for the rest.', {
    shown: hits.length,
    total,
  });
  return total > hits.length ? [...lines, rest] : lines;
}
