import { commands } from 'vscode';
import type { App } from '../app/app.ts';
import { manifest, walkthroughId } from './manifest.ts';

export function activate(app: App): void {
  app.commands(manifest, {
    getStarted: () =>
      commands.executeCommand(
        'workbench.action.openWalkthrough',
        `${app.context.extension.id}#${walkthroughId}`,
      ),
  });
}
