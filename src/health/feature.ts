import { topics } from '../../host/protocol/core.ts';
import type { App } from '../app/app.ts';
import { HealthAlert } from './alert.ts';
import { copyReport, showDoctor } from './doctor.ts';
import { manifest } from './manifest.ts';

export function activate(app: App): void {
  const alert = new HealthAlert(app);
  app.keep(alert);
  app.onChange(topics, () => alert.checkSoon());
  app.commands(manifest, { doctor: showDoctor, copyReport });
}
