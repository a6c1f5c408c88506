import { commands } from 'vscode';
import type { App } from '../app/app.ts';
import { openHostFile } from '../ui/host-files.ts';
import { HostTree } from '../ui/host-tree.ts';
import { ActiveFolder } from './active-folder.ts';
import { layersView, manifest } from './manifest.ts';
import { contentOf, type Place } from './nodes.ts';
import { promote } from './promote.ts';
import { Reviews } from './review.ts';
import { setUpProject } from './set-up.ts';

export function activate(app: App): void {
  const reviews = new Reviews();
  const folder = new ActiveFolder(() => tree.refresh());
  const tree = new HostTree(app, {
    id: layersView,
    topics: ['layers', 'config', 'store'],
    load: async (host) => contentOf(host, await host.request('memories/layers', { cwd: folder.on(host) })),
  });
  app.keep(reviews, folder);

  app.commands(manifest, {
    showLayers: () => commands.executeCommand(`${layersView}.focus`),
    promote: (host, source?: Parameters<typeof promote>[2]) =>
      promote(host, reviews, source, folder.on(host)),
    setUpProject: (host) => setUpProject(host, reviews),
    openLayer: async (host, { path, line, key, cwd }: Place) => {
      const found = key && (await host.request('memories/keyLine', { cwd, file: path, path: key }));
      await openHostFile(host, path, found?.line ?? line);
    },
  });
}
