import { commands } from 'vscode';
import type { App, Commands } from '../app/app.ts';
import { openHostFile } from '../ui/host-files.ts';
import type { ActiveFolder } from './active-folder.ts';
import { layersView, type manifest } from './manifest.ts';
import type { Place } from './nodes.ts';
import { promote } from './promote.ts';
import { Reviews } from './review.ts';
import { setUpProject } from './set-up.ts';

export function commandsOf(app: App, folder: ActiveFolder): Commands<typeof manifest> {
  const reviews = new Reviews();
  app.keep(reviews);
  return {
    showLayers: () => commands.executeCommand(`${layersView}.focus`),
    promote: (host, source?: Parameters<typeof promote>[2]) =>
      promote(host, reviews, source, folder.on(host)),
    setUpProject: (host) => setUpProject(host, reviews),
    openLayer: async (host, { path, line, key, cwd }: Place) => {
      const found = key && (await host.request('memories/keyLine', { cwd, file: path, path: key }));
      await openHostFile(host, path, found?.line ?? line);
    },
  };
}
