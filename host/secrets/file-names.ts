import { isAbsolute } from 'node:path';
import { storeRoots } from '../codex/stores.ts';
import { isInside } from '../core/files.ts';
import type { Host } from '../core/host.ts';
import { type KnownSecrets, knownSecrets } from './known.ts';

/** Codex gives these names itself, so a reply that has no other need not wait for the scan. */
const fixedName = /^(?:MEMORY|memory_summary|raw_memories)\.md$/;
const namesInMessages = ['file', 'name', 'path'];

type Fields = Record<string, unknown>;
type Change = (value: unknown) => unknown;

/**
 * A reply with a masked twin for each name of a memory file that holds a secret: `shownFile` beside `file`, and
 * `shownEvidence` beside `evidence`. A message is only ever shown, so its name is masked in place.
 * Parts of a reply are kept for the next, so what changes is copied.
 */
export function withShownFiles<Reply>(host: Host, reply: Reply): Reply {
  let known: KnownSecrets | undefined;
  const shown: Change = (file) =>
    typeof file === 'string' && mayHoldSecret(host, file)
      ? (known ??= knownSecrets(host)).maskName(file)
      : file;
  const visit: Change = (value) => {
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return mapped(value, visit);
    const fields = value as Fields;
    let result = fields;
    for (const key in fields) {
      const field = fields[key];
      if (typeof field === 'object' && key !== 'evidence')
        result = withField(result, key, field, visit(field));
    }
    return fields.code ? messageWith(result, shown) : twinsOf(result, shown);
  };
  return visit(reply) as Reply;
}

function messageWith(message: Fields, shown: Change): Fields {
  return namesInMessages.reduce(
    (result, key) => withField(result, key, message[key], shown(message[key])),
    message,
  );
}

function twinsOf(fields: Fields, shown: Change): Fields {
  const { file, evidence } = fields;
  const result = withField(fields, 'shownFile', file, shown(file));
  return Array.isArray(evidence)
    ? withField(result, 'shownEvidence', evidence, mapped(evidence, shown))
    : result;
}

/** The same object if the value is what it was. */
function withField(fields: Fields, key: string, before: unknown, after: unknown): Fields {
  return after === before ? fields : { ...fields, [key]: after };
}

function mayHoldSecret(host: Host, file: string): boolean {
  return isAbsolute(file) ? storeRoots(host).some((root) => isInside(root, file)) : !fixedName.test(file);
}

/** The same array if nothing in it changes. */
function mapped(items: unknown[], change: Change): unknown[] {
  const changed = items.map(change);
  return changed.every((item, index) => item === items[index]) ? items : changed;
}
