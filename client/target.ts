import { createHash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import * as v from 'valibot';
import type { HostOptions } from '../host/protocol/core.ts';
import type { Message } from '../host/protocol/messages.ts';

/** How a host is reached. */
export type Route =
  | { kind: 'local' }
  /** `prefix` runs what follows it on the host. */
  | { kind: 'remote'; prefix: readonly string[]; node?: string }
  | { kind: 'invalid'; reason: Message };

export interface HostTarget {
  /** Fit for a URI's authority. It changes when the machine or the home does. */
  id: string;
  /** Only a configured host has one. */
  name?: string;
  route: Route;
  options: HostOptions;
}

const optionalText = v.optional(v.string());
const entrySchema = v.object({
  ssh: v.optional(v.pipe(v.string(), v.trim(), v.nonEmpty())),
  command: v.optional(v.tupleWithRest([v.pipe(v.string(), v.nonEmpty())], v.string())),
  node: optionalText,
  codexPath: optionalText,
  codexHome: optionalText,
  cwd: optionalText,
});

/** An item of `codexMemories.hosts`. */
export type HostEntry = { name: string } & v.InferInput<typeof entrySchema>;

export function localTarget(options: HostOptions): HostTarget {
  return { id: options.home ? idOf('local', options.home) : 'local', route: { kind: 'local' }, options };
}

/** A faulty entry gives a host that is down for that reason, never another host in its place. */
export function remoteTarget(entry: HostEntry | { name: string }): HostTarget {
  const { name } = entry;
  const parsed = v.safeParse(entrySchema, entry);
  if (!parsed.success) {
    return invalidTarget(name, { code: 'host-invalid', name, field: String(parsed.issues[0].path?.[0].key) });
  }
  const { ssh, command, node, codexPath, codexHome, cwd } = parsed.output;
  const prefix = ssh ? ['ssh', '--', destinationOf(ssh)] : command;
  if (!prefix || (ssh && command))
    return invalidTarget(name, { code: 'host-invalid', name, field: 'ssh / command' });
  return {
    id: idOf(name, [prefix, codexHome]),
    name,
    route: { kind: 'remote', prefix, node: node || undefined },
    options: { home: codexHome, codexPath, cwd },
  };
}

export function invalidTarget(name: string, reason: Message): HostTarget {
  return { id: idOf(name, reason), name, route: { kind: 'invalid', reason }, options: {} };
}

/** For a host whose unchanged route has come to lead to another machine or home. */
export function movedTarget(target: HostTarget, place: string): HostTarget {
  return { ...target, id: idOf(target.name ?? '', [target.id, place]) };
}

export function isSameTarget(a: HostTarget, b: HostTarget): boolean {
  return isDeepStrictEqual([a.name, a.route, a.options], [b.name, b.route, b.options]);
}

function idOf(name: string, identity: unknown): string {
  const words = name.toLowerCase().match(/[a-z0-9]+/g) ?? ['host'];
  const hash = createHash('sha256').update(JSON.stringify([name, identity]));
  return [...words, hash.digest('hex').slice(0, 8)].join('-');
}

/** People write `host:2222`, which ssh takes only as a URI. */
function destinationOf(ssh: string): string {
  return /^[^:]+:\d+$/.test(ssh) ? `ssh://${ssh}` : ssh;
}
