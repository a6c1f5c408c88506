import { commands, env } from 'vscode';
import type { App, Commands } from '../app/app.ts';
import { editSetting } from './edit-setting.ts';
import type { manifest } from './manifest.ts';
import { openConfig } from './open-config.ts';
import { disable, enable, toggleExternalContext, toggleGenerate, toggleUse } from './switches.ts';

export function commandsOf(app: App): Commands<typeof manifest> {
  return {
    enable,
    disable,
    toggleGlobalUse: toggleUse,
    toggleGlobalGenerate: toggleGenerate,
    toggleExternalContext,
    editSetting,
    openConfig,
    openSettings: () => openSettings(app.context.extension.id),
  };
}

/** Ours are a machine's settings, which a remote window leaves out of its User tab. */
function openSettings(extensionId: string): Thenable<unknown> {
  const command = env.remoteName ? 'workbench.action.openRemoteSettings' : 'workbench.action.openSettings';
  return commands.executeCommand(command, { query: `@ext:${extensionId}` });
}
