import { isDeepStrictEqual } from 'node:util';
import { commands, workspace } from 'vscode';
import type { HostConnection } from '../../client/host-connection.ts';
import { type HostTarget, movedTarget } from '../../client/target.ts';
import type { App } from '../app/app.ts';
import { pickHost, reportConnecting } from './connect.ts';
import { manifest } from './manifest.ts';
import { chooseProject, followProject } from './project.ts';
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

  app.commands(manifest, {
    connect: async (current) => {
      const target = await pickHost(current);
      if (!target) return;
      if (!isSame(target, app.host.target)) app.hosts.switchTo(target);
      else if (app.host.link.kind === 'down') app.host.reconnect();
      await reportConnecting(app.host);
    },
    chooseProject: (host) => chooseProject(app, host),
    reconnect: (host) => {
      host.reconnect();
      return reportConnecting(host);
    },
    showLog: () => app.log.show(),
  });
}

/** Reconnects if the current host's own settings changed. One that has no entry, such as an ssh alias, stays. */
function followSettings(app: App): void {
  const target = targetNamed(app.host.name);
  const hasNoEntry = target.route.kind === 'invalid' && target.route.reason.code === 'host-unknown';
  if (!hasNoEntry && !isSame(target, app.host.target)) app.hosts.switchTo(target);
}

function isSame(a: HostTarget, b: HostTarget): boolean {
  return isDeepStrictEqual([a.name, a.route, a.options], [b.name, b.route, b.options]);
}
