import { commands, workspace } from 'vscode';
import type { HostConnection } from '../../client/host-connection.ts';
import { isSameTarget, movedTarget } from '../../client/target.ts';
import type { App } from '../app/app.ts';
import { manifest } from './manifest.ts';
import { followProject } from './project.ts';
import { targetNamed } from './targets.ts';

export function activate(app: App): void {
  const adopt = (host: HostConnection): void => {
    void commands.executeCommand('setContext', 'codexMemories.remote', host.name !== undefined);
    host.onDidMove((place) => app.hosts.switchTo(movedTarget(host.target, place)));
  };
  adopt(app.host);
  followProject(app);
  app.keep(
    app.hosts.onDidSwitch(adopt),
    workspace.onDidChangeConfiguration(
      (event) => event.affectsConfiguration('codexMemories') && followSettings(app),
    ),
  );

  app.commands(manifest, async () => (await import('./commands.ts')).commandsOf(app));
}

/** Reconnects if the current host's own settings changed. One that has no entry, such as an ssh alias, stays. */
function followSettings(app: App): void {
  const target = targetNamed(app.host.name);
  const hasNoEntry = target.route.kind === 'invalid' && target.route.reason.code === 'host-unknown';
  if (!hasNoEntry && !isSameTarget(target, app.host.target)) app.hosts.switchTo(target);
}
