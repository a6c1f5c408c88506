import type { App } from '../app/app.ts';
import { manifest } from './manifest.ts';

export function activate(app: App): void {
  app.commands(manifest, async () => (await import('./commands.ts')).commandsOf(app));
}
