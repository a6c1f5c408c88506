import { rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Host } from '../core/host.ts';
import { replaceFile, requireWritable, targetOf } from '../core/replace-file.ts';
import { takeTurn } from '../journal/turn.ts';
import { Failure } from '../protocol/failure.ts';
import { loadToml, type TomlFile } from './read.ts';

export interface Rewrite {
  before: TomlFile;
  after: string;
}

const attempts = 10;

/**
 * Replaces a file with what `change` makes of it: atomically, through a symlink, keeping mode and owner.
 * Our own hosts take turns. Codex and editors don't, so if one wrote meanwhile, `change` runs again on their text.
 */
export function rewriteToml(
  host: Host,
  file: string,
  change: (current: TomlFile) => string,
  newMode = 0o666,
): Promise<Rewrite> {
  return takeTurn(host, async () => {
    for (let attempt = 1; attempt <= attempts; attempt++) {
      const before = loadToml(file);
      const after = change(before);
      if (after === before.text) return { before, after };
      requireWritable(file);
      if (replaceFile(targetOf(file), before.text, after, newMode)) {
        host.changed('config');
        return { before, after };
      }
      await sleep(attempt * 10);
    }
    throw new Failure({ code: 'config-busy', file });
  });
}

/** Takes a rewrite back, unless someone has changed the file since. */
export async function revertToml(host: Host, { before, after }: Rewrite): Promise<void> {
  await rewriteToml(host, before.file, ({ text }) => (text === after ? before.text : text));
  if (!before.exists && loadToml(before.file).text === '') rmSync(targetOf(before.file), { force: true });
}
