import { topics } from '../../host/protocol/core.ts';
import type { App } from '../app/app.ts';
import { HealthAlert } from './alert.ts';
import { manifest } from './manifest.ts';

export function activate(app: App): void {
  const alert = new HealthAlert(app);
  app.keep(alert);
  app.onChange(topics, () => alert.checkSoon());
  app.commands(manifest, async () => {
    const { copyReport, showDoctor } = await import('./doctor.ts');
    return { doctor: showDoctor, copyReport };
  });
}
