import { t } from '@vscode/l10n';
import { type Command, ThemeColor, ThemeIcon } from 'vscode';
import type { HostConnection } from '../../client/host-connection.ts';
import type {
  AgentRole,
  ConfigFile,
  InstructionFile,
  Knowledge,
  Layers,
} from '../../host/protocol/layers.ts';
import { say } from '../../host/protocol/messages.ts';
import * as words from '../../host/protocol/wording/layer-labels.ts';
import { type TreeContent, type TreeNode, warningNode } from '../ui/host-tree.ts';
import { labelText, tooltip } from '../ui/text.ts';

/** What a click on a row opens. */
export interface Place {
  path: string;
  line?: number;
  /** A key of that config file, as seen from `cwd`. */
  key?: string[];
  cwd?: string;
}

interface Row {
  id: string;
  label: string;
  description?: string;
  /** `warning` is drawn in the theme's warning colour. */
  icon?: string;
  details?: (string | undefined)[];
  opens?: Place;
  command?: Command;
  children?: Row[];
  expanded?: boolean;
}

export function contentOf(host: HostConnection, layers: Layers): TreeContent {
  const { folder, root, problems } = layers;
  return {
    description: folder === root ? words.fileName(root) : words.shortPath(folder, root),
    nodes: [
      ...problems.map((problem, index) => warningNode(host, `problem/${index}`, problem)),
      ...sectionsOf(layers).map((row) => nodeOf(host, '', row)),
    ],
  };
}

function sectionsOf(layers: Layers): Row[] {
  const { root, knowledge, budget } = layers;
  const headings = words.layerHeadings();
  const section = (id: keyof typeof headings, row: Omit<Row, 'id' | 'label'>): Row => ({
    id,
    label: headings[id],
    ...row,
  });
  return [
    section('instructions', {
      icon: budget.needed > budget.limit ? 'warning' : 'law',
      description: words.sayBudget(layers),
      details: [
        t('What a thread started in {folder} reads, in this order. The budget is for the project’s files.', {
          folder: layers.folder,
        }),
      ],
      children: layers.instructionFiles.map((file) => instructionRow(file, root)),
      expanded: true,
    }),
    section('knowledge', {
      icon: knowledge.exists && !knowledge.announced ? 'warning' : 'book',
      description: words.sayKnowledge(knowledge),
      children: knowledgeRows(knowledge),
    }),
    section('summary', {
      icon: 'lightbulb',
      description: words.saySummary(layers.summary),
      command: { command: 'codexMemories.showGiven', title: '' },
    }),
    section('config', {
      icon: 'settings',
      description: t('highest first'),
      children: layers.config.map((file) => configRow(file, layers)),
    }),
    section('roles', {
      icon: 'organization',
      description: words.saySubagents(layers.subagents),
      children: layers.roles.map(roleRow),
      expanded: true,
    }),
  ];
}

function instructionRow(file: InstructionFile, root: string): Row {
  const { path, scope, state, cutLine } = file;
  const icons: Partial<Record<typeof state, string>> = {
    loaded: 'file',
    hidden: 'eye-closed',
    empty: 'circle-slash',
  };
  return {
    id: path,
    label:
      scope === 'global' ? t('{file} (global)', { file: words.fileName(path) }) : words.shortPath(path, root),
    description: words.sayInstruction(file),
    icon: icons[state] ?? 'warning',
    details: [path],
    opens: { path, line: cutLine },
  };
}

function knowledgeRows({ index, exists, entries }: Knowledge): Row[] {
  const indexRow = {
    id: index,
    label: words.fileName(index),
    icon: 'list-unordered',
    opens: { path: index },
  };
  const rows = entries.map((entry) => ({
    id: entry.path,
    label: entry.title,
    description: words.sayKnowledgeEntry(entry),
    icon: entry.state === 'listed' ? 'note' : 'warning',
    details: [entry.path],
    opens: { path: entry.state === 'missing' ? index : entry.path },
  }));
  return exists ? [indexRow, ...rows] : rows;
}

function configRow(file: ConfigFile, { root, folder }: Layers): Row {
  const { path, origin, active, problem, keys } = file;
  return {
    id: path,
    label: origin === 'project' ? words.shortPath(path, root) : words.fileName(path),
    description: words.sayConfigFile(file),
    icon: active && !problem ? 'gear' : 'warning',
    details: [path, problem && say(problem)],
    opens: { path, line: problem && 'line' in problem ? problem.line : 1 },
    children: keys.map((key, index) => ({
      id: String(index),
      label: words.sayKey(key),
      description: words.sayOverridden(key),
      icon: active && !key.overriddenBy ? 'check' : 'circle-slash',
      details: [key.overriddenBy?.file],
      opens: { path, key: key.path, cwd: folder },
    })),
  };
}

function roleRow(role: AgentRole): Row {
  const icons = { loaded: 'person', replaced: 'eye-closed', invalid: 'warning', untrusted: 'warning' };
  return {
    id: role.path,
    label: role.name,
    description: words.sayRole(role),
    icon: icons[role.state],
    details: [role.description, ...words.roleDetails(role), role.path],
    opens: { path: role.path },
  };
}

function nodeOf(host: HostConnection, parent: string, row: Row): TreeNode {
  const { label, description, icon = 'blank', details = [], opens, children = [], expanded } = row;
  const id = `${parent}/${row.id}`;
  const colour = icon === 'warning' ? new ThemeColor('list.warningForeground') : undefined;
  const open = opens && { command: 'codexMemories.openLayer', title: '', arguments: [{ host, ...opens }] };
  return {
    host,
    id,
    expanded,
    item: () => ({
      label: labelText(label),
      description,
      iconPath: new ThemeIcon(icon, colour),
      command: open ?? row.command,
    }),
    tooltip: () => tooltip(label, description, ...details),
    children: children.length > 0 ? () => children.map((child) => nodeOf(host, id, child)) : undefined,
  };
}
