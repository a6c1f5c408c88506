import { env, type ExtensionContext, l10n } from 'vscode';
import { useLanguage } from '../host/protocol/wording/language.ts';

export async function activate(context: ExtensionContext): Promise<void> {
  // The wording is shared with the command line, so it goes through the library rather than VS Code's own `t`.
  useLanguage(env.language, l10n.bundle);
  const [{ App }, { features }] = await Promise.all([import('./app/app.ts'), import('./features.ts')]);
  const app = new App(context);
  for (const feature of features) feature.activate(app);
}
