import { t } from '@vscode/l10n';
import { commands, MarkdownString, workspace } from 'vscode';
import type { App } from '../app/app.ts';
import { HostTree } from '../ui/host-tree.ts';
import { schemes } from '../ui/schemes.ts';
import { MemoryFileSystem } from './file-system.ts';
import { folderView, manifest } from './manifest.ts';

export function activate(app: App): void {
  const files = new MemoryFileSystem(app.hosts);
  const isReadonly = new MarkdownString(
    t('Codex generates this file. To change it, use Remember, Forget or Correct.'),
  );
  app.keep(
    workspace.registerFileSystemProvider(schemes.memory, files, { isCaseSensitive: true, isReadonly }),
  );
  app.onChange(['store'], () => files.refreshOpenFiles());

  new HostTree(app, {
    id: folderView,
    topics: ['store', 'config'],
    load: async (host) => {
      const { folders } = await host.request('memories/folders', {});
      const { folderNodes } = await import('./nodes.ts');
      return { nodes: folderNodes(host, folders), description: folders[0]?.name };
    },
  });
  app.commands(manifest, () => ({ showFolder: () => commands.executeCommand(`${folderView}.focus`) }));
}
