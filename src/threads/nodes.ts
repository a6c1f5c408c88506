import { t } from '@vscode/l10n';
import { ThemeColor, ThemeIcon, TreeItem } from 'vscode';
import type { HostConnection } from '../../client/host-connection.ts';
import { type Thread, type ThreadState, wantsToContribute } from '../../host/protocol/threads.ts';
import { stateLabel, stateSentence } from '../../host/protocol/wording/thread-state.ts';
import { clockTime } from '../../host/protocol/wording/time.ts';
import { sayContribute, sayUse } from '../status/choices.ts';
import type { TreeNode } from '../ui/host-tree.ts';
import { labelText, shortened, tooltip } from '../ui/text.ts';
import type { Project } from './projects.ts';

/** VS Code builds every child of an open row on each refresh, so a long list is folded into parts. */
const rowsAtOnce = 100;
/** Leaves room for the sentence beside it. The tooltip has the whole title. */
const titleLength = 36;

const icons: Record<ThreadState, [icon: string, color?: string]> = {
  remembered: ['pass-filled', 'charts.green'],
  extracted: ['pass', 'charts.green'],
  running: ['loading~spin'],
  queued: ['list-ordered', 'charts.blue'],
  active: ['watch', 'charts.blue'],
  failed: ['error', 'list.errorForeground'],
  'nothing-found': ['circle-large'],
  expired: ['history', 'disabledForeground'],
  excluded: ['circle-slash'],
  'external-context': ['globe'],
  'too-old': ['calendar', 'disabledForeground'],
  archived: ['archive', 'disabledForeground'],
  'not-interactive': ['terminal', 'disabledForeground'],
  empty: ['dash', 'disabledForeground'],
};

export function iconOf(state: ThreadState): ThemeIcon {
  const [icon, color] = icons[state];
  return new ThemeIcon(icon, color === undefined ? undefined : new ThemeColor(color));
}

/** What all rows of one loading share. */
export interface Setting {
  host: HostConnection;
  pinned: string | undefined;
}

export interface ThreadNode extends TreeNode {
  readonly thread: Thread;
}

export function projectNode(
  setting: Setting,
  project: Project,
  expanded: boolean,
): TreeNode & { cwd: string } {
  const { cwd, name, threads } = project;
  const id = `project/${cwd}`;
  return {
    host: setting.host,
    id,
    cwd,
    expanded,
    item: () =>
      Object.assign(new TreeItem(labelText(name)), {
        description: String(threads.length),
        iconPath: new ThemeIcon(project.isHere ? 'folder-active' : 'folder'),
        contextValue: 'project',
      }),
    tooltip: () => tooltip(name, cwd),
    children: () => {
      const [newest = [], ...older] = inParts(threads);
      return [
        ...newest.map((thread) => threadNode(setting, thread)),
        ...older.map((part, index) => partNode(setting, `${id}/${index}`, part)),
      ];
    },
  };
}

function inParts(threads: Thread[]): Thread[][] {
  const size = Math.max(rowsAtOnce, Math.ceil(Math.sqrt(threads.length)));
  return Array.from({ length: Math.ceil(threads.length / size) }, (_, index) =>
    threads.slice(index * size, (index + 1) * size),
  );
}

function partNode(setting: Setting, id: string, threads: Thread[]): TreeNode {
  return {
    host: setting.host,
    id,
    item: () => {
      const time = clockTime(threads[0]?.updatedAt ?? 0, Date.now());
      return Object.assign(new TreeItem(t('{time} and earlier', { time })), {
        description: String(threads.length),
        iconPath: new ThemeIcon('ellipsis'),
      });
    },
    children: () => threads.map((thread) => threadNode(setting, thread)),
  };
}

function threadNode({ host, pinned }: Setting, thread: Thread): ThreadNode {
  return {
    host,
    thread,
    id: thread.id,
    item: () => threadItem(thread, thread.id === pinned),
    tooltip: () =>
      tooltip(
        thread.title,
        `${stateLabel(thread.state)} · ${stateSentence(thread)}`,
        thread.failure && t('Codex’s error: {detail}', { detail: thread.failure.detail }),
        t('Contribute: {contribute} · Use: {use}', {
          contribute: sayContribute(thread),
          use: sayUse(thread),
        }),
        t('Last active: {time} · Provider: {provider}', {
          time: clockTime(thread.updatedAt, Date.now()),
          provider: thread.provider,
        }),
        thread.cwd,
      ),
  };
}

function threadItem(thread: Thread, isPinned: boolean): TreeItem {
  const sentence = stateSentence(thread);
  const isPending = !!thread.pending?.length;
  const hasRecap =
    thread.state === 'remembered' || (!thread.contributes && thread.consolidationAt !== undefined);
  const words = { thread: true, contributes: wantsToContribute(thread), recap: hasRecap, pinned: isPinned };
  const marks = [isPinned && t('Pinned'), isPending && t('Pending')].filter((mark) => mark !== false);
  return Object.assign(new TreeItem(labelText(shortened(thread.title, titleLength))), {
    description: [...marks, sentence].join(' · '),
    iconPath: iconOf(thread.state),
    contextValue: Object.entries(words)
      .flatMap(([word, applies]) => (applies ? word : []))
      .join(' '),
    accessibilityInformation: {
      label: [thread.title, ...marks, stateLabel(thread.state), sentence].join(', '),
    },
  });
}
