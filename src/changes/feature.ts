import type { App } from '../app/app.ts';
import { HostTree } from '../ui/host-tree.ts';
import { ChangedTexts } from './diffs.ts';
import { historyView, manifest } from './manifest.ts';
import { News } from './news.ts';

export function activate(app: App): void {
  const news = new News(app);
  new ChangedTexts(app);
  new HostTree(app, {
    id: historyView,
    topics: ['journal'],
    load: async (host) => {
      const { changes } = await host.request('memories/history', {});
      const { ChangeRow } = await import('./history-rows.ts');
      return { nodes: changes.map((change) => new ChangeRow(host, change)) };
    },
  });

  app.commands(manifest, async () => (await import('./commands.ts')).commandsOf(news));
}
