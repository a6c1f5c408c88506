import { t } from '@vscode/l10n';
import {
  EventEmitter,
  ThemeIcon,
  type TreeDataProvider,
  type TreeItem,
  TreeItemCollapsibleState,
  type TreeView,
  window,
} from 'vscode';
import type { HostConnection } from '../../client/host-connection.ts';
import type { Topic } from '../../host/protocol/core.ts';
import { reasonOf } from '../../host/protocol/failure.ts';
import { type Message, say } from '../../host/protocol/messages.ts';
import type { App } from '../app/app.ts';
import { coalesced } from '../app/coalesce.ts';
import { noticeText, wrappable } from './text.ts';

/** A row that draws itself and lists its children. Commands that are run on it receive it. */
export interface TreeNode {
  readonly host: HostConnection;
  /** Unique in its tree and the same after a refresh, so that selection and expansion survive. */
  readonly id: string;
  /** Whether it starts expanded. */
  readonly expanded?: boolean;
  item(): TreeItem;
  /** A row with very many children may ask the host for them when it is expanded. */
  children?(): TreeNode[] | Promise<TreeNode[]>;
  /** Called on hover, for tooltips that would cost too much for every row. */
  tooltip?(): TreeItem['tooltip'];
}

export interface TreeContent {
  nodes: TreeNode[];
  /** Shown above the rows. It hides the welcome view. */
  message?: string;
  /** Shown beside the view's name. */
  description?: string;
}

type Test = (node: TreeNode) => boolean;

interface TreeOptions {
  id: string;
  topics: readonly Topic[];
  load(host: HostConnection): Promise<TreeContent>;
  canSelectMany?: boolean;
  /** False for a flat list. */
  showCollapseAll?: boolean;
}

/** A view of the current host. It loads only while visible, and never shows an earlier host. */
export class HostTree implements TreeDataProvider<TreeNode> {
  readonly #changed = new EventEmitter<void>();
  readonly onDidChangeTreeData = this.#changed.event;
  readonly view: TreeView<TreeNode>;

  readonly #parents = new WeakMap<TreeNode, TreeNode>();
  readonly #children = new WeakMap<TreeNode, Promise<TreeNode[]>>();
  readonly #reload = coalesced(() => this.#load());
  #roots: TreeNode[] | undefined;
  #description = '';
  #stale = true;
  /** VS Code keeps drawing rows until it next asks for them, which in a hidden view may be long after a switch. */
  #drawsEarlierHost = false;

  constructor(
    private readonly app: App,
    private readonly options: TreeOptions,
  ) {
    const { id, topics, canSelectMany, showCollapseAll = true } = options;
    this.view = window.createTreeView(id, { treeDataProvider: this, canSelectMany, showCollapseAll });
    app.onChange(topics, () => this.refresh());
    app.keep(
      this.view,
      this.#changed,
      this.view.onDidChangeVisibility(() => this.#stale && this.refresh()),
      app.hosts.onDidSwitch(() => {
        this.#drawsEarlierHost = !!this.#roots;
        // The message keeps the welcome view from calling the new host empty.
        this.#show({ nodes: [], message: t('Connecting to the host…') });
      }),
    );
  }

  refresh(): void {
    this.#stale = true;
    if (this.view.visible) void this.#reload();
  }

  /** Shows the view and selects the first row that matches, looking inside the rows that `within` accepts. */
  async reveal(matches: Test, within: Test = () => true): Promise<boolean> {
    await this.#reload();
    this.#drawsEarlierHost = false;
    const node = await this.#find(this.#roots ?? [], matches, within);
    if (node) await this.view.reveal(node, { focus: true, expand: true });
    return node !== undefined;
  }

  getTreeItem(node: TreeNode): TreeItem {
    const { None, Collapsed, Expanded } = TreeItemCollapsibleState;
    const collapsibleState = node.children ? (node.expanded ? Expanded : Collapsed) : None;
    const item = node.item();
    item.accessibilityInformation ??= { label: spokenLabel(item) };
    return Object.assign(item, { id: `${node.host.id}/${node.id}`, collapsibleState });
  }

  resolveTreeItem(item: TreeItem, node: TreeNode): TreeItem {
    return Object.assign(item, { tooltip: node.tooltip?.() });
  }

  async getChildren(parent?: TreeNode): Promise<TreeNode[]> {
    if (parent) return this.#childrenOf(parent);
    if (this.#drawsEarlierHost) {
      // The old rows go first, under the old name.
      this.#drawsEarlierHost = false;
      this.#changed.fire();
      return [];
    }
    if (!this.#roots) await this.#reload();
    this.view.description = this.#description;
    return this.#roots ?? [];
  }

  getParent(node: TreeNode): TreeNode | undefined {
    return this.#parents.get(node);
  }

  #childrenOf(parent: TreeNode): Promise<TreeNode[]> {
    const children = this.#children.get(parent) ?? this.#loadChildren(parent);
    this.#children.set(parent, children);
    return children;
  }

  async #loadChildren(parent: TreeNode): Promise<TreeNode[]> {
    let children: TreeNode[];
    try {
      children = (await parent.children?.()) ?? [];
    } catch (error) {
      children = [warningNode(parent.host, `${parent.id}/failure`, reasonOf(error))];
    }
    for (const child of children) this.#parents.set(child, parent);
    return parent.host === this.app.host ? children : [];
  }

  async #find(nodes: TreeNode[], matches: Test, within: Test): Promise<TreeNode | undefined> {
    for (const node of nodes) {
      if (matches(node)) return node;
      if (!node.children || !within(node)) continue;
      const found = await this.#find(await this.#childrenOf(node), matches, within);
      if (found) return found;
    }
    return undefined;
  }

  async #load(): Promise<void> {
    const { host } = this.app;
    this.#stale = false;
    const content = await this.options.load(host).catch((error: unknown) => ({
      nodes: [],
      // A lost link has a welcome view, which a message would hide.
      message: host.link.kind === 'down' ? undefined : say(reasonOf(error)),
    }));
    if (host === this.app.host) this.#show(content);
  }

  #show({ nodes, message, description }: TreeContent): void {
    // The first rows need no announcing, since VS Code asks for them.
    const replaces = this.#roots !== undefined;
    this.#roots = nodes;
    this.#description = [this.app.host.name, description].filter(Boolean).join(' · ');
    // VS Code handles one change of rows or message at once, and holds back any that follow it for 200 ms.
    if (replaces) this.#changed.fire();
    // Set even when unchanged: it lays the view out, which rows that replace a welcome text wait for.
    this.view.message = message && wrappable(noticeText(message));
  }
}

/** Left to itself, VS Code would read out a row's tooltip in place of its name, and never its warning icon. */
function spokenLabel({ label, description, iconPath }: TreeItem): string {
  const warns = iconPath instanceof ThemeIcon && iconPath.id === 'warning';
  const parts = [warns && t('Warning'), typeof label === 'string' ? label : label?.label, description];
  return parts.filter((part) => part && part !== true).join(', ');
}

export function warningNode(host: HostConnection, id: string, message: Message): TreeNode {
  const label = say(message);
  return { host, id, item: () => ({ label, iconPath: new ThemeIcon('warning') }), tooltip: () => label };
}
