import { isAbsolute } from 'node:path';
import { storeRoots } from '../codex/stores.ts';
import { isInside } from '../core/files.ts';
import type { Host } from '../core/host.ts';
import { type KnownSecrets, knownSecrets } from './known.ts';

/** Codex gives these names itself, so a reply that has no other need not wait for the scan. */
const fixedName = /^(?:MEMORY|memory_summary|raw_memories)\.md$/;
const namesInMessages = new Set(['file', 'name', 'path']);

/**
 * A reply with a masked twin for each name of a memory file that holds a secret: `shownFile` beside `file`, and
 * `shownEvidence` beside `evidence`. A message is only ever shown, so its name is masked in place.
 * Parts of a reply are kept for the next, so what changes is copied.
 */
export function withShownFiles<Reply>(host: Host, reply: Reply): Reply {
  let known: KnownSecrets | undefined;
  const shown = (file: unknown): unknown =>
    typeof file === 'string' && mayHoldSecret(host, file)
      ? (known ??= knownSecrets(host)).maskName(file)
      : file;

  const visit = (value: unknown): unknown => {
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return mapped(value, visit);
    const fields = value as Record<string, unknown>;
    let result = fields;
    for (const key in fields) {
      const field = fields[key];
      const [target, next] = twinOf(key, field, 'code' in fields) ?? [key, visit(field)];
      if (next !== field) result = { ...result, [target]: next };
    }
    return result;
  };

  const twinOf = (key: string, field: unknown, isMessage: boolean): [string, unknown] | undefined => {
    if (isMessage) return namesInMessages.has(key) ? [key, shown(field)] : undefined;
    if (key === 'file') return ['shownFile', shown(field)];
    return key === 'evidence' && Array.isArray(field) ? ['shownEvidence', mapped(field, shown)] : undefined;
  };

  return visit(reply) as Reply;
}

function mayHoldSecret(host: Host, file: string): boolean {
  return isAbsolute(file) ? storeRoots(host).some((root) => isInside(root, file)) : !fixedName.test(file);
}

/** The same array if nothing in it changes. */
function mapped(items: unknown[], change: (item: unknown) => unknown): unknown[] {
  const changed = items.map(change);
  return changed.every((item, index) => item === items[index]) ? items : changed;
}
