import { commands, env, languages } from 'vscode';
import type { App } from '../app/app.ts';
import { HostTree } from '../ui/host-tree.ts';
import { schemes } from '../ui/schemes.ts';
import { GivenDocument } from './given-document.ts';
import { commandLinkGuard, linkProvider } from './links.ts';
import { manifest, memoriesView } from './manifest.ts';
import { type Destination, revealIn } from './reveal.ts';
import type { MemoryRow } from './rows.ts';
import { searchMemories } from './search.ts';
import { contentOf } from './store-nodes.ts';

export function activate(app: App): void {
  const tree = new HostTree(app, {
    id: memoriesView,
    // Use is in Codex's database, and dismissed secrets are in the journal.
    topics: ['store', 'config', 'threads', 'journal'],
    load: async (host) => contentOf(host, (await host.request('memories/outline', {})).stores),
  });
  const given = new GivenDocument(app);
  app.keep(
    languages.registerDocumentLinkProvider({ scheme: schemes.memory }, linkProvider(app.hosts)),
    languages.registerDocumentLinkProvider(
      Object.values(schemes).map((scheme) => ({ scheme })),
      commandLinkGuard,
    ),
  );

  app.commands(manifest, {
    showMemories: async (host, destination: Destination = {}) => {
      await commands.executeCommand(`${memoriesView}.focus`);
      await revealIn(tree, host, destination);
    },
    search: (host, query?: unknown) => searchMemories(host, typeof query === 'string' ? query : ''),
    showGiven: (host) => given.show(host),
    copyMemory: (_host, { entry }: MemoryRow) => env.clipboard.writeText(entry.text),
  });
}
