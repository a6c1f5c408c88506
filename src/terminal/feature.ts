import type { App } from '../app/app.ts';
import { provideGivenSummaries } from './given.ts';
import { provideNoMemoriesProfile } from './launch.ts';
import { manifest } from './manifest.ts';

export function activate(app: App): void {
  app.keep(provideGivenSummaries(app.hosts), provideNoMemoriesProfile(app.hosts));
  app.commands(manifest, async () => (await import('./commands.ts')).commandsOf(app));
}
