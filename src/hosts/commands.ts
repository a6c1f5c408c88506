import { isSameTarget } from '../../client/target.ts';
import type { App, Commands } from '../app/app.ts';
import { pickHost, reportConnecting } from './connect.ts';
import type { manifest } from './manifest.ts';
import { chooseProject } from './project.ts';

export function commandsOf(app: App): Commands<typeof manifest> {
  return {
    connect: async (current) => {
      const target = await pickHost(current);
      if (!target) return;
      if (!isSameTarget(target, app.host.target)) app.hosts.switchTo(target);
      else if (app.host.link.kind === 'down') app.host.reconnect();
      await reportConnecting(app.host);
    },
    chooseProject: (host) => chooseProject(app, host),
    reconnect: (host) => {
      host.reconnect();
      return reportConnecting(host);
    },
    showLog: () => app.log.show(),
  };
}
