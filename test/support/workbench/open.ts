import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Sandbox } from '../../../scripts/sandbox/sandbox.ts';
import { addSettings, quietSettings } from '../../../scripts/tools/vscode-profile.ts';
import { launch } from './launch.ts';
import { themes, Workbench } from './workbench.ts';

export interface WorkbenchOptions {
  /** User settings. */
  settings?: object;
  /** Added to the home's environment. */
  env?: Record<string, string>;
  /** A folder or a .code-workspace file. The default is the home's project. */
  folder?: string;
  /** False opens the folder in Restricted Mode. */
  trusted?: boolean;
  theme?: keyof typeof themes;
  /** VS Code's display language. Its own texts stay English. */
  language?: string;
}

/** Menus, dialogs and terminals are drawn in the page, where they can be read, and nothing moves. */
const testSettings = {
  ...quietSettings,
  'window.dialogStyle': 'custom',
  'window.menuStyle': 'custom',
  'window.titleBarStyle': 'custom',
  'files.simpleDialog.enable': true,
  'terminal.integrated.gpuAcceleration': 'off',
  'security.workspace.trust.startupPrompt': 'never',
  'workbench.reduceMotion': 'on',
  'workbench.hover.delay': 300,
  'workbench.tree.enableStickyScroll': false,
  'workbench.commandPalette.history': 0,
  'workbench.commandPalette.experimental.enableNaturalLanguageSearch': false,
  'editor.cursorBlinking': 'solid',
  'editor.minimap.enabled': false,
  'git.enabled': false,
  'npm.autoDetect': 'off',
};

/** VS Code takes a locale only if it has a language pack for it, and an empty one will do. */
function addLanguagePack(profile: string, language: string) {
  const vscode = join(profile, 'main.i18n.json');
  writeFileSync(vscode, JSON.stringify({ contents: {} }));
  const extensions = [{ extensionIdentifier: { id: 'test.language-pack' }, version: '1.0.0' }];
  const pack = { hash: 'empty', extensions, translations: { vscode } };
  writeFileSync(join(profile, 'languagepacks.json'), JSON.stringify({ [language]: pack }));
}

/** Starts VS Code on a home, without waiting for the extension. It closes when the home goes. */
export async function startWorkbench(home: Sandbox, options: WorkbenchOptions = {}) {
  const { settings, env, folder = home.project, trusted = true, theme = 'dark', language } = options;
  const profile = mkdtempSync(join(home.root, '.vs'));
  addSettings(profile, {
    ...testSettings,
    'security.workspace.trust.enabled': !trusted,
    'workbench.colorTheme': themes[theme].id,
    ...settings,
  });
  if (language) addLanguagePack(profile, language);
  const page = await launch({
    flags: language ? ['--locale', language] : [],
    profile,
    folder,
    env: { ...home.env, ...env },
    defer: (cleanup) => home.defer(cleanup),
  });
  page.setDefaultTimeout(45_000);
  return new Workbench(page, profile);
}
