import { ConfigurationTarget, extensions, workspace } from 'vscode';
import {
  type HostEntry,
  type HostTarget,
  invalidTarget,
  localTarget,
  remoteTarget,
} from '../../client/target.ts';

/** Only the user's own settings count here: a workspace must not choose what is run. */
function userSetting(key: string): unknown {
  return workspace.getConfiguration('codexMemories').inspect(key)?.globalValue;
}

function textSetting(key: string): string | undefined {
  const value = userSetting(key);
  return typeof value === 'string' && value !== '' ? value : undefined;
}

function entries(): unknown[] {
  return [userSetting('hosts') ?? []].flat();
}

function isNamed(entry: unknown): entry is { name: string } {
  return entry instanceof Object && 'name' in entry && typeof entry.name === 'string' && entry.name !== '';
}

export function configuredTargets(): HostTarget[] {
  return entries().filter(isNamed).map(remoteTarget);
}

export async function saveHost(entry: HostEntry): Promise<void> {
  await workspace
    .getConfiguration('codexMemories')
    .update('hosts', [...entries(), entry], ConfigurationTarget.Global);
}

/** A configured host as the settings now describe it; with no name, the local host. */
export function targetNamed(name: string | undefined): HostTarget {
  if (name === undefined) {
    return localTarget({
      home: textSetting('codexHome'),
      codexPath: textSetting('codexPath'),
      officialExtension: extensions.getExtension('openai.chatgpt')?.extensionPath,
    });
  }
  return (
    configuredTargets().find((target) => target.name === name) ??
    invalidTarget(name, { code: 'host-unknown', name })
  );
}

export function initialTarget(): HostTarget {
  return targetNamed(textSetting('defaultHost'));
}
