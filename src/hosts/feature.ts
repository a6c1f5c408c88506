import { window, workspace } from 'vscode';
import type { App } from '../app/app.ts';
import { activeFolder, initialTarget } from './local.ts';
import { manifest } from './manifest.ts';

export function activate(app: App): void {
  const followEditor = (): void => app.hosts.setProject(activeFolder(app.host.cwd));
  followEditor();
  app.keep(
    window.onDidChangeActiveTextEditor(followEditor),
    workspace.onDidChangeWorkspaceFolders(followEditor),
    app.hosts.onDidSwitch(followEditor),
    workspace.onDidChangeConfiguration((event) => {
      if (event.affectsConfiguration('codexMemories')) app.hosts.switchTo(initialTarget());
    }),
  );
  app.commands(manifest, {
    reconnect: (host) => host.reconnect(),
    showLog: () => app.log.show(),
  });
}
