import { commands } from 'vscode';
import type { App } from '../app/app.ts';
import { editSetting } from './edit-setting.ts';
import { manifest } from './manifest.ts';
import { openConfig } from './open-config.ts';
import { disable, enable, toggleExternalContext, toggleGenerate, toggleUse } from './switches.ts';

export function activate(app: App): void {
  app.commands(manifest, {
    enable,
    disable,
    toggleGlobalUse: toggleUse,
    toggleGlobalGenerate: toggleGenerate,
    toggleExternalContext,
    editSetting,
    openConfig,
    openSettings: () =>
      commands.executeCommand('workbench.action.openSettings', `@ext:${app.context.extension.id}`),
  });
}
