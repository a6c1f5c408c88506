import { t } from '@vscode/l10n';
import { commands, window } from 'vscode';
import type { HostConnection } from '../../client/host-connection.ts';
import { type Thread, threadStates, type ThreadState } from '../../host/protocol/threads.ts';
import { stateLabel } from '../../host/protocol/wording/thread-state.ts';
import type { App } from '../app/app.ts';
import { HostTree, type TreeContent } from '../ui/host-tree.ts';
import { AllThreads } from './all-threads.ts';
import { threadsView } from './manifest.ts';
import { iconOf, projectNode } from './nodes.ts';
import { projectsOf } from './projects.ts';

/** Threads must meet both parts. */
export interface ThreadFilter {
  states?: readonly ThreadState[];
  ids?: readonly string[];
}

const mostOpenProjects = 8;
const shortestTimerMs = 5000;
const longestTimerMs = 3_600_000;

export class ThreadsView {
  readonly #app: App;
  readonly #tree: HostTree;
  readonly #threads = new AllThreads();
  #filter: ThreadFilter = {};
  #timer: NodeJS.Timeout | undefined;

  constructor(app: App) {
    this.#app = app;
    this.#tree = new HostTree(app, {
      id: threadsView,
      topics: ['threads', 'config', 'journal'],
      canSelectMany: true,
      load: (host) => this.#load(host),
    });
    app.keep(
      app.hosts.onDidSwitch(() => this.setFilter({})),
      { dispose: () => clearTimeout(this.#timer) },
    );
  }

  refresh(): void {
    this.#tree.refresh();
  }

  setFilter(filter: ThreadFilter): void {
    this.#filter = filter;
    void commands.executeCommand('setContext', 'codexMemories.threadsFiltered', this.#isFiltered);
    this.refresh();
  }

  async show({ states, ids }: ThreadFilter = {}): Promise<void> {
    this.setFilter({ states, ids });
    await commands.executeCommand(`${threadsView}.focus`);
  }

  async pickStates(host: HostConnection): Promise<void> {
    const { threads } = await this.#threads.on(host);
    const items = threadStates.map((state) => ({
      state,
      label: stateLabel(state),
      iconPath: iconOf(state),
      description: String(threads.filter((thread) => thread.state === state).length),
      picked: this.#filter.states?.includes(state),
    }));
    const chosen = await window.showQuickPick(
      items.filter((item) => item.picked || item.description !== '0'),
      { title: t('Filter Threads by State'), placeHolder: t('Tick none to show all'), canPickMany: true },
    );
    if (chosen) await this.show(chosen.length > 0 ? { states: chosen.map((item) => item.state) } : {});
  }

  get #isFiltered(): boolean {
    return this.#filter.states !== undefined || this.#filter.ids !== undefined;
  }

  async #load(host: HostConnection): Promise<TreeContent> {
    const { threads, staleAt } = await this.#threads.on(host);
    this.#refreshAt(staleAt);

    const shown = this.#filtered(threads);
    const setting = { host, pinned: this.#app.status.pinned(host) };
    const open = this.#isFiltered ? mostOpenProjects : 1;
    const nodes = projectsOf(shown, host.cwd).map((project, index) =>
      projectNode(setting, project, index < open),
    );
    if (!this.#isFiltered) return { nodes };
    return {
      nodes,
      description: t('{shown} of {total}', { shown: shown.length, total: threads.length }),
      message: shown.length === 0 ? t('No thread passes the filter.') : this.#filterMessage(),
    };
  }

  #filtered(threads: Thread[]): Thread[] {
    const { states } = this.#filter;
    const ids = this.#filter.ids && new Set(this.#filter.ids);
    return threads.filter(
      (thread) => (states?.includes(thread.state) ?? true) && (ids?.has(thread.id) ?? true),
    );
  }

  #filterMessage(): string {
    const states = this.#filter.states?.map(stateLabel).join(', ');
    return states ? t('Showing only: {states}', { states }) : t('Showing only some threads.');
  }

  #refreshAt(time: number | null): void {
    clearTimeout(this.#timer);
    if (time === null) return;
    // The host's clock may run behind this one.
    const delay = Math.min(Math.max(time - Date.now(), shortestTimerMs), longestTimerMs);
    this.#timer = setTimeout(() => this.refresh(), delay);
  }
}
