import type { App } from '../app/app.ts';
import { HostTree } from '../ui/host-tree.ts';
import { manifest, rulesView } from './manifest.ts';

export function activate(app: App): void {
  new HostTree(app, {
    id: rulesView,
    topics: ['journal', 'config'],
    load: async (host) => (await import('./nodes.ts')).contentOf(host),
    showCollapseAll: false,
  });
  app.commands(manifest, async () => (await import('./commands.ts')).commandsOf());
}
