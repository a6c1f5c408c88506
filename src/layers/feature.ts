import type { App } from '../app/app.ts';
import { HostTree } from '../ui/host-tree.ts';
import { ActiveFolder } from './active-folder.ts';
import { layersView, manifest } from './manifest.ts';

export function activate(app: App): void {
  const folder = new ActiveFolder(() => tree.refresh());
  const tree = new HostTree(app, {
    id: layersView,
    topics: ['layers', 'config', 'store'],
    load: async (host) => {
      const layers = await host.request('memories/layers', { cwd: folder.on(host) });
      return (await import('./nodes.ts')).contentOf(host, layers);
    },
  });
  app.keep(folder);
  app.commands(manifest, async () => (await import('./commands.ts')).commandsOf(app, folder));
}
