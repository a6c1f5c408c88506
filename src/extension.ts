import { config } from '@vscode/l10n';
import { type ExtensionContext, l10n } from 'vscode';

export async function activate(context: ExtensionContext): Promise<void> {
  // The wording is shared with the command line, so it goes through the library rather than VS Code's own `t`.
  if (l10n.bundle) config({ contents: l10n.bundle });
  const [{ App }, { features }] = await Promise.all([import('./app/app.ts'), import('./features.ts')]);
  const app = new App(context);
  for (const feature of features) feature.activate(app);
}
