import { t } from '@vscode/l10n';
import { type Command, type MarkdownString, ThemeColor, ThemeIcon } from 'vscode';
import type { HostConnection } from '../../client/host-connection.ts';
import { shownFile } from '../../host/protocol/file-names.ts';
import type { FolderName } from '../../host/protocol/folder.ts';
import type { Entry, Listing, SourceThread } from '../../host/protocol/memories.ts';
import type { Message } from '../../host/protocol/messages.ts';
import { userLocale } from '../../host/protocol/wording/language.ts';
import { sayMarks } from '../../host/protocol/wording/memories.ts';
import { memoryUri } from '../folder/uri.ts';
import { type TreeNode, warningNode } from '../ui/host-tree.ts';
import { startOfLine } from '../ui/lines.ts';
import { shortened, tooltip } from '../ui/text.ts';
import { relativeTime } from '../ui/time.ts';
import { grouped } from '../../host/protocol/grouped.ts';
import type { MemoryRow, SourceThreadRow } from './rows.ts';

export const markIcons = { note: 'note', chronicle: 'device-desktop', skill: 'tools' } as const;

/** Makes the rows for the entries of one listing. */
export class EntryNodes {
  readonly #nested: Map<string | undefined, Entry[]>;
  readonly #threads: Map<string, SourceThread>;
  readonly #missing: Set<string>;

  constructor(
    private readonly host: HostConnection,
    listing: Listing,
  ) {
    this.#nested = grouped(listing.memories, ({ parent }) => parent);
    this.#threads = new Map(listing.threads.map((thread) => [thread.id, thread]));
    this.#missing = new Set(listing.missing);
  }

  /** A row for each section. Codex's bookkeeping comes last, in one. */
  sections(parentId: string, nameOf: (entry: Entry) => string): TreeNode[] {
    const top = this.#nested.get(undefined) ?? [];
    const facts = grouped(
      top.filter(({ role }) => role === 'fact'),
      nameOf,
    );
    const details = top.filter(({ role }) => role !== 'fact');
    const nodes = [...facts].flatMap(([name, entries]): TreeNode | TreeNode[] =>
      name
        ? { ...this.#section(`${parentId}/section/${name}`, name, entries), expanded: facts.size === 1 }
        : entries.map((entry) => this.#entry(entry)),
    );
    if (details.length === 0) return nodes;
    return [...nodes, this.#section(`${parentId}/details`, t('Scope, sources and keywords'), details)];
  }

  #section(id: string, name: string, entries: Entry[]): TreeNode {
    return {
      host: this.host,
      id,
      item: () => ({
        label: name,
        description: String(entries.length),
        iconPath: new ThemeIcon('list-unordered'),
      }),
      children: () => entries.map((entry) => this.#entry(entry)),
    };
  }

  #entry(entry: Entry): MemoryRow {
    const nested = this.#nested.get(entry.id) ?? [];
    const threads = entry.threadIds.map((id) => this.#threads.get(id) ?? { id });
    const files = entry.evidence.filter(
      (file) => file !== entry.file && !threads.some(({ recap }) => recap === file),
    );
    // A recap's entries and nested bullets already stand under their source.
    const ownSources =
      entry.parent === undefined && entry.kind !== 'evidence' && threads.length + files.length > 0;
    const children = (): TreeNode[] => [
      ...nested.map((child) => this.#entry(child)),
      ...(ownSources ? threads.map((thread) => this.#thread(entry, thread)) : []),
      ...(ownSources ? files.map((file) => this.#evidence(entry, file)) : []),
    ];
    return {
      host: this.host,
      id: entry.id,
      entry,
      item: () => ({
        label: shortened(entry.text.slice(0, 1000).replaceAll('\n', ' '), 200),
        description: [...sayMarks(entry), entry.updatedAt && relativeTime(entry.updatedAt), usesOf(threads)]
          .filter(Boolean)
          .join(' · '),
        iconPath: iconOf(entry),
        contextValue: 'memory',
        command: openCommand(this.host, entry.store, entry.file, entry.line),
      }),
      tooltip: () => entryTooltip(entry, threads),
      children: ownSources || nested.length > 0 ? children : undefined,
    };
  }

  #thread(entry: Entry, thread: SourceThread): SourceThreadRow {
    const { id, title = id, recap, updatedAt } = thread;
    return {
      host: this.host,
      id: `${entry.id}/${id}`,
      threadId: id,
      item: () => ({
        label: title,
        description: [updatedAt && relativeTime(updatedAt), usesOf([thread])].filter(Boolean).join(' · '),
        iconPath: new ThemeIcon('comment-discussion'),
        contextValue: 'sourceThread',
        command: recap ? openCommand(this.host, entry.store, recap) : undefined,
      }),
      tooltip: () =>
        tooltip(
          title,
          t('Source thread {id}', { id }),
          recap ?? t('Its recap is not in the store.'),
          useOf([thread]),
        ),
    };
  }

  #evidence(entry: Entry, file: string): TreeNode {
    const missing = this.#missing.has(file);
    const shown = entry.shownEvidence?.[entry.evidence.indexOf(file)] ?? file;
    return {
      host: this.host,
      id: `${entry.id}/${file}`,
      item: () => ({
        label: shown.replace(/^(?:rollout_summaries|extensions\/[^/]+\/[^/]+)\//, ''),
        description: missing ? t('missing evidence') : t('evidence'),
        iconPath: new ThemeIcon(missing ? 'circle-slash' : 'file'),
        command: missing ? undefined : openCommand(this.host, entry.store, file),
      }),
      tooltip: () =>
        tooltip(shown, missing ? t('The entry cites this file, but the store no longer has it.') : undefined),
    };
  }
}

export function problemNodes(host: HostConnection, parentId: string, problems: Message[]): TreeNode[] {
  return problems.map((problem, index) => warningNode(host, `${parentId}/problem/${index}`, problem));
}

export function openCommand(host: HostConnection, folder: FolderName, file: string, line = 1): Command {
  const options = { selection: startOfLine(line), preserveFocus: true };
  return { command: 'vscode.open', title: t('Open'), arguments: [memoryUri(host, folder, file), options] };
}

function iconOf({ secret, waiting, marks: [mark], repeat }: Entry): ThemeIcon {
  if (secret) return new ThemeIcon('key', new ThemeColor('list.warningForeground'));
  if (waiting) return new ThemeIcon('watch');
  if (mark) return new ThemeIcon(markIcons[mark]);
  return new ThemeIcon(repeat ? 'copy' : 'circle-small-filled');
}

function entryTooltip(entry: Entry, threads: SourceThread[]): MarkdownString {
  const { text, line, group, section, updatedAt } = entry;
  const file = shownFile(entry);
  const titles = threads
    .slice(0, 5)
    .map(({ id, title }) => t('From the thread “{title}”', { title: title ?? id }));
  return tooltip(
    [group, section].filter(Boolean).join(' › ') || file,
    shortened(text.slice(0, 4000), 2000),
    sayMarks(entry).join(' · '),
    ...titles,
    updatedAt
      ? t('Learned on {date}', { date: new Date(updatedAt).toLocaleDateString(userLocale()) })
      : undefined,
    useOf(threads),
    t('{file}, line {line}', { file, line }),
  );
}

/** Codex counts citations by thread, so an entry's use is that of its sources. */
function countUses(threads: SourceThread[]): number | undefined {
  const known = threads.flatMap(({ uses }) => uses ?? []);
  return known.length > 0 ? known.reduce((sum, uses) => sum + uses) : undefined;
}

function usesOf(threads: SourceThread[]): string | undefined {
  const count = countUses(threads);
  return count ? t('used {count}×', { count }) : undefined;
}

function useOf(threads: SourceThread[]): string | undefined {
  const count = countUses(threads);
  const last = threads.reduce((time, { lastUsedAt = 0 }) => Math.max(time, lastUsedAt), 0);
  if (count === undefined) return undefined;
  return last > 0
    ? t('Replies that cited its source: {count}. Latest: {time}.', { count, time: relativeTime(last) })
    : t('No reply has cited its source yet.');
}
