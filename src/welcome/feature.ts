import { commands } from 'vscode';
import type { App } from '../app/app.ts';
import { manifest, walkthroughId } from './manifest.ts';

export function activate(app: App): void {
  const open = (): Thenable<unknown> =>
    commands.executeCommand(
      'workbench.action.openWalkthrough',
      `${app.context.extension.id}#${walkthroughId}`,
    );
  // VS Code reads the walkthroughs when one is first opened, and a new profile gets its own until it has.
  app.commands(manifest, () => ({ getStarted: () => open().then(open) }));
}
