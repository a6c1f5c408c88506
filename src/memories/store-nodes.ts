import { t } from '@vscode/l10n';
import { ThemeIcon } from 'vscode';
import type { HostConnection } from '../../client/host-connection.ts';
import type { StoreVersion } from '../../host/protocol/core.ts';
import { shownFile } from '../../host/protocol/file-names.ts';
import type { FileRole } from '../../host/protocol/folder.ts';
import type { Entry, FileOutline, ProjectOutline, StoreOutline } from '../../host/protocol/memories.ts';
import { say } from '../../host/protocol/messages.ts';
import type { TreeContent, TreeNode } from '../ui/host-tree.ts';
import { tooltip } from '../ui/text.ts';
import { relativeTime } from '../ui/time.ts';
import { EntryNodes, markIcons, openCommand, problemNodes } from './entry-nodes.ts';
import type { ProjectRow, SourceThreadRow } from './rows.ts';

/** A row that loads its children from the host. `holds` lets a reveal open only the rows on its way. */
export interface Branch extends TreeNode {
  holds(place: Place): boolean;
}

export type Place = Pick<Entry, 'store' | 'project'> & Partial<Pick<Entry, 'file' | 'kind'>>;

interface Shelf {
  kind: FileRole;
  name: string;
  icon: string;
}

export function contentOf(host: HostConnection, [active, ...others]: StoreOutline[]): TreeContent {
  if (!active) return { nodes: [] };
  return {
    nodes: [...storeNodes(host, active), ...others.map((other) => otherStoreNode(host, other))],
    message: active.unconsolidated && say(active.unconsolidated),
  };
}

function storeNodes(host: HostConnection, { store, projects, files, problems }: StoreOutline): TreeNode[] {
  const shelves: Shelf[] = [
    { kind: 'note', name: t('Notes'), icon: markIcons.note },
    { kind: 'skill', name: t('Skills'), icon: markIcons.skill },
    { kind: 'chronicle', name: t('Chronicle'), icon: markIcons.chronicle },
    { kind: 'resource', name: t('Other sources'), icon: 'library' },
    { kind: 'unloaded', name: t('Other files'), icon: 'files' },
  ];
  return [
    ...problemNodes(host, store, problems),
    ...projects.map((project) => projectNode(host, store, project)),
    ...shelves.flatMap((shelf) => {
      const own = files.filter(({ kind }) => kind === shelf.kind);
      return own.length > 0 ? shelfNode(host, store, shelf, own) : [];
    }),
  ];
}

function otherStoreNode(host: HostConnection, outline: StoreOutline): Branch {
  return {
    host,
    id: outline.store,
    holds: ({ store }) => store === outline.store,
    item: () => ({
      label: t('The {store} store', { store: outline.store }),
      description: t('Codex isn’t using it'),
      iconPath: new ThemeIcon('archive'),
    }),
    children: () => storeNodes(host, outline),
  };
}

function projectNode(
  host: HostConnection,
  store: StoreVersion,
  outline: ProjectOutline,
): Branch | (Branch & ProjectRow) {
  const { project, name, relation, facts, recaps } = outline;
  const id = `${store}/project/${project ?? ''}`;
  const isCurrent = project !== null && relation === 'this';
  const count = facts > 0 || recaps === 0 ? String(facts) : t('recaps: {count}', { count: recaps });
  const node: Branch = {
    host,
    id,
    expanded: relation === 'this',
    holds: (place) => place.store === store && (place.project ?? null) === project,
    item: () => ({
      label: project === null ? t('General') : name,
      description: isCurrent ? t('{count} · this project', { count }) : count,
      iconPath: new ThemeIcon(project === null ? 'person' : isCurrent ? 'folder-active' : 'folder'),
      contextValue: project === null ? undefined : 'project',
    }),
    tooltip: () =>
      tooltip(
        project ?? t('General'),
        t('Entries: {facts}. Recaps: {recaps}.', { facts, recaps }),
        t('This only sorts the list. Codex keeps one store, and a thread in any project can use all of it.'),
      ),
    children: () => projectChildren(host, id, store, project),
  };
  return project === null ? node : { ...node, store, project };
}

async function projectChildren(
  host: HostConnection,
  id: string,
  store: StoreVersion,
  project: string | null,
): Promise<TreeNode[]> {
  const { recaps, ...listing } = await host.request('memories/project', { store, project });
  const sections = new EntryNodes(host, listing).sections(id, ({ kind, section }) =>
    // Under a project, the summary's headings are only dates.
    kind === 'summary' && project !== null ? t('In the summary') : section,
  );
  if (recaps.length === 0) return sections;
  const shelf = shelfNode(host, id, { kind: 'evidence', name: t('Recaps'), icon: 'history' }, recaps);
  return [...sections, { ...shelf, expanded: sections.length === 0 }];
}

function shelfNode(
  host: HostConnection,
  parentId: string,
  { kind, name, icon }: Shelf,
  files: FileOutline[],
): Branch {
  const count = files.length;
  const waiting = files.filter((file) => file.waiting).length;
  const newest = kind === 'chronicle' ? files[0] : undefined;
  const description = newest
    ? t('{count} · newest: {time}', { count, time: relativeTime(newest.updatedAt) })
    : waiting > 0
      ? t('{count} · {waiting} waiting', { count, waiting })
      : String(count);
  return {
    host,
    id: `${parentId}/${kind}`,
    holds: (place) => files.some((file) => isAt(file, place)),
    item: () => ({ label: name, description, iconPath: new ThemeIcon(icon) }),
    tooltip: () =>
      tooltip(
        name,
        newest && t('Summaries of your screen. The newest is {file}.', { file: shownFile(newest) }),
      ),
    children: () => files.map((file) => fileNode(host, file)),
  };
}

function fileNode(host: HostConnection, outline: FileOutline): Branch | (Branch & SourceThreadRow) {
  const { folder, file, title, updatedAt, threadId, waiting } = outline;
  const id = `${folder}/file/${file}`;
  const entries = async (store: StoreVersion): Promise<TreeNode[]> => {
    const listing = await host.request('memories/list', { store, file });
    return [
      ...problemNodes(host, id, listing.problems),
      ...new EntryNodes(host, listing).sections(id, ({ section }) => section),
    ];
  };
  const node: Branch = {
    host,
    id,
    holds: (place) => isAt(outline, place),
    item: () => ({
      label: title,
      description: [waiting && t('waiting for consolidation'), relativeTime(updatedAt)]
        .filter(Boolean)
        .join(' · '),
      iconPath: new ThemeIcon(waiting ? 'watch' : threadId ? 'comment-discussion' : 'file'),
      contextValue: threadId && 'sourceThread',
      command: openCommand(host, folder, file),
    }),
    tooltip: () => tooltip(title, shownFile(outline), waiting && t('The next consolidation takes it in.')),
    children: folder === 'extensions' ? undefined : () => entries(folder),
  };
  return threadId ? { ...node, threadId } : node;
}

function isAt({ folder, file }: FileOutline, place: Place): boolean {
  return folder === place.store && file === place.file;
}
