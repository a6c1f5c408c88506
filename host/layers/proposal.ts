import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, rmdirSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { resolved } from '../codex/project-links.ts';
import { ifExists, statOf } from '../core/files.ts';
import type { Host } from '../core/host.ts';
import { replaceFile } from '../core/replace-file.ts';
import { takeTurn } from '../journal/turn.ts';
import { Failure } from '../protocol/failure.ts';
import type { Proposal } from '../protocol/proposals.ts';
import { maskSecrets } from '../secrets/mask.ts';
import type { Edit, Plan } from './plan.ts';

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
  await takeTurn(host, () => writeAll(edits));
  host.changed('layers');
  host.changed('config');
  return { files: edits.map(({ path }) => path) };
}

function writeAll(edits: Edit[]): void {
  const newFolders = new Set(edits.flatMap(({ target }) => missingFolders(dirname(target))));
  const written: Edit[] = [];
  try {
    for (const edit of edits) {
      const { path, target, before, after } = edit;
      // Waiting for the turn left time for a link to change.
      if (resolved(path) !== target || !replaceFile(target, before, after, newFileMode))
        throw new Failure({ code: 'preview-stale' });
      written.push(edit);
    }
  } catch (error) {
    // New files go first: on a full disk, that makes room for the old texts.
    for (const edit of written.filter(({ isNew }) => isNew)) removeUnchanged(edit);
    for (const folder of [...newFolders].toReversed()) removeIfEmpty(folder);
    for (const { target, before, after } of written.filter(({ isNew }) => !isNew))
      replaceFile(target, after, before, newFileMode);
    throw error;
  }
}

/** The outermost first. */
function missingFolders(folder: string): string[] {
  return statOf(folder) || dirname(folder) === folder ? [] : [...missingFolders(dirname(folder)), folder];
}

function removeUnchanged({ target, after }: Edit): void {
  if (ifExists(() => readFileSync(target, 'utf8')) === after) rmSync(target);
}

function removeIfEmpty(folder: string): void {
  if (ifExists(() => readdirSync(folder))?.length === 0) rmdirSync(folder);
}

function fingerprintOf(edits: Edit[]): string {
  return createHash('sha256').update(JSON.stringify(edits)).digest('hex');
}
