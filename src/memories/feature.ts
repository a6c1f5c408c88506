import { languages } from 'vscode';
import type { App } from '../app/app.ts';
import { HostTree } from '../ui/host-tree.ts';
import { schemes } from '../ui/schemes.ts';
import { GivenDocument } from './given-document.ts';
import { commandLinkGuard, linkProvider } from './links.ts';
import { manifest, memoriesView } from './manifest.ts';

export function activate(app: App): void {
  const tree = new HostTree(app, {
    id: memoriesView,
    // Use is in Codex's database, and dismissed secrets are in the journal.
    topics: ['store', 'config', 'threads', 'journal'],
    load: async (host) => {
      const { stores } = await host.request('memories/outline', {});
      return (await import('./store-nodes.ts')).contentOf(host, stores);
    },
  });
  const given = new GivenDocument(app);
  app.keep(
    languages.registerDocumentLinkProvider({ scheme: schemes.memory }, linkProvider(app.hosts)),
    languages.registerDocumentLinkProvider(
      Object.values(schemes).map((scheme) => ({ scheme })),
      commandLinkGuard,
    ),
  );

  app.commands(manifest, async () => (await import('./commands.ts')).commandsOf(tree, given));
}
