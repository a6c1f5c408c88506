import type { App } from '../app/app.ts';
import { manifest } from './manifest.ts';
import { ThreadsView } from './view.ts';

export function activate(app: App): void {
  const view = new ThreadsView(app);
  app.commands(manifest, async () => (await import('./commands.ts')).commandsOf(app, view));
}
