import { t } from '@vscode/l10n';
import { StatusBarAlignment, window } from 'vscode';
import { say } from '../../host/protocol/messages.ts';
import type { App } from '../app/app.ts';
import { inform } from '../ui/dialogs.ts';
import { manifest } from './manifest.ts';
import { drawStatusBar } from './status-bar.ts';

export function activate(app: App): void {
  const item = window.createStatusBarItem('status', StatusBarAlignment.Right, 100);
  item.name = t('Codex Memories');
  item.command = 'codexMemories.showControls';
  const draw = (): void => drawStatusBar(item, app.status.snapshot, app.alerts.all);
  draw();
  item.show();

  app.keep(
    item,
    app.status.onDidChange(draw),
    app.alerts.onDidChange(draw),
    app.hosts.onNotice((message) => inform(say(message))),
  );
  app.commands(manifest, async () => {
    const { showControls } = await import('./controls.ts');
    return { showControls: () => showControls(app.status.snapshot, app.alerts.all) };
  });
}
