import type { App, Commands } from '../app/app.ts';
import type { manifest } from './manifest.ts';
import { OverviewPanel } from './panel.ts';

export function commandsOf(app: App): Commands<typeof manifest> {
  let panel: OverviewPanel | undefined;
  app.keep({ dispose: () => panel?.dispose() });
  return {
    showOverview: (host) => {
      if (panel?.isOpen) panel.reveal();
      else panel = new OverviewPanel(app, app.hosts.withId(host.id));
    },
  };
}
