import { commands } from 'vscode';
import type { App } from '../app/app.ts';
import { HostTree } from '../ui/host-tree.ts';
import { ChangedTexts, openChange } from './diffs.ts';
import { correct, forgetEntries, forgetProject, forgetThreads } from './forget.ts';
import { ChangeRow } from './history-rows.ts';
import { historyView, manifest } from './manifest.ts';
import { News } from './news.ts';
import { remember, rememberSelection } from './remember.ts';
import { scrub } from './scrub.ts';
import { eraseCopy, undo } from './undo.ts';

export function activate(app: App): void {
  const news = new News(app);
  new ChangedTexts(app);
  new HostTree(app, {
    id: historyView,
    topics: ['journal'],
    load: async (host) => {
      const { changes } = await host.request('memories/history', {});
      return { nodes: changes.map((change) => new ChangeRow(host, change)) };
    },
  });

  app.commands(manifest, {
    remember: (host) => remember(host),
    rememberSelection,
    forget: forgetEntries,
    correct,
    forgetThread: forgetThreads,
    forgetProject,
    scrub,
    undo,
    eraseCopy,
    showHistory: () => commands.executeCommand(`${historyView}.focus`),
    openChange: (host, row: Parameters<typeof openChange>[1]) => {
      news.dismiss();
      return openChange(host, row);
    },
  });
}
