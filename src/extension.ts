import { env, type ExtensionContext, l10n } from 'vscode';
import { useLanguage } from '../host/protocol/wording/language.ts';
import { App } from './app/app.ts';
import { features } from './features.ts';

export function activate(context: ExtensionContext): void {
  // The wording is shared with the command line, so it goes through the library rather than VS Code's own `t`.
  useLanguage(env.language, l10n.bundle);
  const app = new App(context);
  for (const feature of features) feature.activate(app);
}
