import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** No welcome page, no chat and no traffic. */
export const quietSettings = {
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'chat.disableAIFeatures': true,
  'telemetry.telemetryLevel': 'off',
  'extensions.autoCheckUpdates': false,
  'extensions.autoUpdate': false,
  'extensions.ignoreRecommendations': true,
  'remote.autoForwardPorts': false,
};

/** Keeps a VS Code's state and extensions in one folder, apart from the person's own. */
export function profileArgs(profile: string): string[] {
  return ['--user-data-dir', profile, '--extensions-dir', join(profile, 'extensions')];
}

/** Adds settings. A remote window, as code-server's is, takes machine settings from the second file and watches only that. */
export function addSettings(profile: string, settings: object): void {
  for (const scope of ['User', 'Machine']) {
    const path = join(profile, scope, 'settings.json');
    const earlier = existsSync(path) ? (JSON.parse(readFileSync(path, 'utf8')) as object) : {};
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, JSON.stringify({ ...earlier, ...settings }, null, 2));
  }
}
