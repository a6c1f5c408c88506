import { commands, env } from 'vscode';
import type { Commands } from '../app/app.ts';
import type { HostTree } from '../ui/host-tree.ts';
import type { GivenDocument } from './given-document.ts';
import { type manifest, memoriesView } from './manifest.ts';
import { type Destination, revealIn } from './reveal.ts';
import type { MemoryRow } from './rows.ts';
import { searchMemories } from './search.ts';

export function commandsOf(tree: HostTree, given: GivenDocument): Commands<typeof manifest> {
  return {
    showMemories: async (host, destination: Destination = {}) => {
      await commands.executeCommand(`${memoriesView}.focus`);
      await revealIn(tree, host, destination);
    },
    search: (host, query?: unknown) => searchMemories(host, typeof query === 'string' ? query : ''),
    showGiven: (host) => given.show(host),
    copyMemory: (_host, { entry }: MemoryRow) => env.clipboard.writeText(entry.text),
  };
}
