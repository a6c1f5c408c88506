import type { App } from '../app/app.ts';
import { manifest } from './manifest.ts';
import { OverviewPanel } from './panel.ts';

export function activate(app: App): void {
  let panel: OverviewPanel | undefined;
  app.keep({ dispose: () => panel?.dispose() });
  app.commands(manifest, {
    showOverview: (host) => {
      if (panel?.isOpen) panel.reveal();
      else panel = new OverviewPanel(app, app.hosts.withId(host.id));
    },
  });
}
