import { createHash } from 'node:crypto';
import { readFileSync, rmSync } from 'node:fs';
import { ifExists } from '../core/files.ts';
import type { Host } from '../core/host.ts';
import { takeTurn } from '../journal/turn.ts';
import { Failure } from '../protocol/failure.ts';
import type { Proposal } from '../protocol/proposals.ts';
import { maskSecrets } from '../secrets/mask.ts';
import { replace } from '../toml/write.ts';
import { type Edit, type Plan, resolved } from './plan.ts';

const newFileMode = 0o666;

export function proposalOf({ root, edits, warnings }: Plan): Proposal {
  return {
    root,
    edits: edits.map(({ path, isNew, before, after }) => ({
      path,
      isNew,
      before: maskSecrets(before),
      after: maskSecrets(after),
    })),
    warnings,
    fingerprint: fingerprintOf(edits),
  };
}

/** Saves a plan if it is the one that was previewed: all of its files, or none. */
export async function save(host: Host, { edits }: Plan, previewed: string): Promise<{ files: string[] }> {
  if (fingerprintOf(edits) !== previewed) throw new Failure({ code: 'preview-stale' });
  await takeTurn(host, () => Promise.resolve(writeAll(edits)));
  host.changed('layers');
  host.changed('config');
  return { files: edits.map(({ path }) => path) };
}

function writeAll(edits: Edit[]): void {
  const written: Edit[] = [];
  try {
    for (const edit of edits) {
      const { path, target, before, after } = edit;
      // Waiting for the turn left time for a link to change.
      if (resolved(path) !== target || !replace(target, before, after, newFileMode))
        throw new Failure({ code: 'preview-stale' });
      written.push(edit);
    }
  } catch (error) {
    for (const edit of written) takeBack(edit);
    throw error;
  }
}

function takeBack({ target, isNew, before, after }: Edit): void {
  if (!isNew) replace(target, after, before, newFileMode);
  else if (ifExists(() => readFileSync(target, 'utf8')) === after) rmSync(target);
}

function fingerprintOf(edits: Edit[]): string {
  return createHash('sha256').update(JSON.stringify(edits)).digest('hex');
}
